"""The players and games that a page may show. Whatever is left out must look as if it never was."""

from dataclasses import dataclass
from typing import Self

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts import access
from accounts.models import User
from accounts.per_request import once_a_request
from games.models import Game
from games.models.sight import games_seen_by, seats_seen_by


@dataclass(frozen=True)
class Viewer:
    """Whoever is looking. Members-only viewing is not asked here: the middleware has seen to it."""

    user_id: int | None
    role: access.Role

    @classmethod
    def of(cls, user: AbstractBaseUser | AnonymousUser) -> Self:
        """One query, or none for a stranger."""
        return cls(user.pk, access.role_of(user))

    def sees_user(self, field: str = "pk") -> Q:
        return ~access.hidden_from(self.role, field)

    def reads_from(self, field: str) -> Q:
        return ~access.unread_by(self.role, self.user_id, field)

    def sees_players_seat(self) -> Q:
        return seats_seen_by(self.role, self.user_id)

    def games(self) -> QuerySet[Game]:
        return Game.objects.filter(games_seen_by(self.role, self.user_id))

    def named(self, name: str) -> QuerySet[User]:
        return User.objects.named(name).filter(self.sees_user())


@once_a_request
def viewer_of(request: HttpRequest) -> Viewer:
    return Viewer.of(request.user)
