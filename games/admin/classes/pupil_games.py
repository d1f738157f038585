"""A pupil's games, of either kind, as their teacher sees them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.classes import teachers
from accounts.models import Pupil, User
from games.archive.wording import KINDS
from games.models import Game, Seat

SHOWN = 30
RESULTS = {"won": _("Won"), "lost": _("Lost"), "drawn": _("Draw"), "": _("No result")}


class Line(NamedTuple):
    game: Game
    kind: StrOrPromise
    opponent: str
    result: StrOrPromise


def latest(pupil: Pupil, teacher: User) -> list[Line]:
    seats = list(pupil.user.seats.select_related("game").order_by("-started_at")[:SHOWN])
    across = Seat.objects.filter(game__in=[seat.game_id for seat in seats]).exclude(user=pupil.pk)
    opponents = {seat.game_id: seat for seat in across.select_related("user")}
    known = teachers.pupils_of(teacher).filter(pk__in=across.values("user"))
    labels: dict[int | None, str] = {each.pk: each.label for each in known}
    return [
        Line(
            seat.game,
            KINDS[seat.game.kind],
            labels.get(opponents[seat.game_id].user_id) or opponents[seat.game_id].player_name,
            _("Playing now") if seat.live else RESULTS[seat.outcome],
        )
        for seat in seats
    ]
