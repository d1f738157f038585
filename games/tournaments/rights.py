"""Who may create, see, enter and arbitrate a tournament."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser, Group
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import access, groups
from accounts.access import Role
from accounts.classes.teachers import classes_of
from accounts.models import User
from games.models import Entrant, Tournament

GROUP = "Organisers"
ORGANISE = "games.add_tournament"
ARBITRATE_ANY = "games.change_tournament"
UNFINISHED_FOR_ANY_ACCOUNT = 2

Visitor = AbstractBaseUser | AnonymousUser
Audience = Tournament.Audience


def group() -> Group:
    app, codename = ORGANISE.split(".")
    return groups.ready_made(GROUP, {app: [codename]})


def make_group(**kwargs: Any) -> None:
    if groups.prepare_permissions(kwargs, "games.Tournament"):
        group()


def audiences_for(user: Visitor) -> list[Audience]:
    """Those that they may create an event for. Empty if they may create none."""
    if not isinstance(user, User) or user.is_guest or user.is_muted or hasattr(user, "pupil"):
        return []
    return [
        *([Audience.ANYONE] if user.has_perm(ORGANISE) else []),
        Audience.LINK,
        *([Audience.CLASS] if classes_of(user).exists() else []),
    ]


def is_organiser(user: User) -> bool:
    """Only they hold rated events, any number of events, and enter other people's accounts."""
    return user.has_perm(ORGANISE) or user.has_perm(ARBITRATE_ANY) or user.classes_taught.exists()


def why_not_create(user: Visitor) -> str | None:
    if not isinstance(user, User) or user.is_guest:
        return _("You need an account to create a tournament.")
    if user.is_muted:
        return user.mute_notice
    if not audiences_for(user):
        return _("Ask your teacher to create a tournament.")
    unfinished = Tournament.objects.filter(organiser=user, ended_at=None)
    if not is_organiser(user) and unfinished.count() >= UNFINISHED_FOR_ANY_ACCOUNT:
        return _("You have %d unfinished tournaments. Finish or cancel one first.") % (
            UNFINISHED_FOR_ANY_ACCOUNT
        )
    return None


def may_arbitrate(user: Visitor, tournament: Tournament) -> bool:
    if not isinstance(user, User) or not user.is_active:
        return False
    if tournament.audience != Audience.CLASS:
        return user.pk == tournament.organiser_id or user.has_perm(ARBITRATE_ANY)
    # Not the organiser as such: a teacher who has left the class has left its pupils.
    teaches = user.classes_taught.filter(pk=tournament.classroom_id or 0).exists()
    return teaches or ((user.is_staff or user.is_superuser) and user.has_perm(ARBITRATE_ANY))


def visible(role: Role) -> QuerySet[Tournament]:
    """Those whose pages they may open, given the address."""
    if role.staff:
        return Tournament.objects.all()
    return Tournament.objects.filter(~Q(audience=Audience.CLASS) | Q(classroom__in=role.classes))


def listed(user_id: int | None, role: Role) -> QuerySet[Tournament]:
    """Those that they may be told of."""
    if role.staff:
        return Tournament.objects.all()
    shown = ~Q(audience=Audience.LINK)
    if user_id:
        entered = Entrant.objects.filter(user=user_id).values("tournament")
        shown |= Q(organiser=user_id) | Q(pk__in=entered)
    return visible(role).filter(shown)


def why_not_admitted(tournament: Tournament, role: Role, *, guest: bool) -> str | None:
    """Any two people whom this admits may meet, so pairing need not ask."""
    if tournament.audience == Audience.CLASS:
        inside = role.staff or tournament.classroom_id in role.classes
        if not inside or role.shelter not in (None, tournament.classroom_id):
            return _("This tournament is for one class.")
    elif role.shelter is not None:
        return _("Pupils of this class play only in its own tournaments.")
    if role.free_name or (guest and tournament.rated):
        return _("This tournament needs an account.")
    return None


def shut_out(tournament: Tournament, user_ids: Collection[int]) -> set[int]:
    """Those of them who may not play in it now: banned, deleted or in another class."""
    roles = access.roles(user_ids)
    users = User.objects.filter(pk__in=user_ids)
    return set(user_ids) - {
        user.pk
        for user in users.only("is_active", "is_guest", "is_deleted", "banned_until")
        if user.is_active and not why_not_admitted(tournament, roles[user.pk], guest=user.is_guest)
    }
