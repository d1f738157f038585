"""A tournament, as one visitor may see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.archive.visibility import Viewer, viewer_of
from games.models import Board, Entrant, Game, Tournament
from games.tournaments import rights


@dataclass(frozen=True)
class Sight:
    request: HttpRequest
    viewer: Viewer
    tournament: Tournament

    @classmethod
    def of(cls, request: HttpRequest, tournament_id: str) -> Self:
        viewer = viewer_of(request)
        found = rights.visible(viewer.role).select_related("classroom")
        return cls(request, viewer, get_object_or_404(found, pk=tournament_id))

    @cached_property
    def is_arbiter(self) -> bool:
        return rights.may_arbitrate(self.request.user, self.tournament)

    @cached_property
    def hidden(self) -> frozenset[int]:
        """The entrants whose names are kept from them, such as a pupil who has changed class."""
        unseen = self.tournament.entrants.filter(~self.viewer.sees_user("user"))
        return frozenset(unseen.values_list("pk", flat=True))

    def name(self, entrant: Entrant) -> str:
        return _("A player") if entrant.pk in self.hidden else entrant.player_name


def known_to(viewer: Viewer) -> QuerySet[Tournament]:
    """Those that another page or a file may name."""
    return rights.listed(viewer.user_id, viewer.role)


def board_of(game: Game, viewer: Viewer) -> Board | None:
    """Its place in a tournament, unless they must not learn of that."""
    boards = Board.objects.filter(game=game, tournament__in=known_to(viewer))
    return boards.select_related("tournament").first()
