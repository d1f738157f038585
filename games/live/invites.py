"""Inviting, answering and so starting games. Functions here raise Refusal to refuse."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.live import journal, lobby, news
from games.live.cards import GameCard, Person, people
from games.live.records import make_row
from games.models import Game, Invite, Seat
from games.models.game import is_game_id
from games.rules.catalogue import RULES
from games.rules.game import Refusal

LIFETIME_MS = 5 * 60 * 1000
MAX_OPEN = 10


@transaction.atomic
def send(
    inviter_id: int,
    invitee_name: str,
    *,
    kind: str,
    terms: dict[str, Any],
    inviter_seat: int,
    spectating: bool,
    now_ms: int,
) -> GameCard:
    invitee_id = User.objects.named(invitee_name).values_list("pk", flat=True).first()
    if invitee_id is None:
        raise Refusal(_("There is nobody of that name."))
    if invitee_id == inviter_id:
        raise Refusal(_("You cannot play yourself."))
    pair = _available_pair(inviter_id, invitee_id)
    sent = _open().filter(inviter_id=inviter_id)
    close(sent.filter(invitee_id=invitee_id), Invite.Status.WITHDRAWN)
    if sent.count() >= MAX_OPEN:
        raise Refusal(_("You have %d invites open. Withdraw one first.") % MAX_OPEN)
    invite = Invite.objects.create(
        inviter_id=inviter_id,
        invitee_id=invitee_id,
        inviter_seat=inviter_seat,
        kind=kind,
        terms=terms,
        spectating=spectating,
        expires_ms=now_ms + LIFETIME_MS,
    )
    invited = _describe(invite, pair)
    news.post(invited, to=pair)
    return invited.card


@transaction.atomic
def accept(user_id: int, invite_id: str, now_ms: int) -> None:
    answerable = _with_id(invite_id).filter(invitee_id=user_id, expires_ms__gt=now_ms)
    invite = answerable.first()
    if invite is None:
        raise _no_such_invite()
    pair = _available_pair(user_id, invite.inviter_id)
    if not answerable.update(status=Invite.Status.ACCEPTED):
        raise _no_such_invite()
    start_game(invite, now_ms)
    close(_involving(pair), Invite.Status.BUSY)
    news.post(news.Started(invite.id, invite.inviter_id), to=pair)


def decline(user_id: int, invite_id: str) -> None:
    if not close(_with_id(invite_id).filter(invitee_id=user_id), Invite.Status.DECLINED):
        raise _no_such_invite()


def withdraw(user_id: int, invite_id: str) -> None:
    if not close(_with_id(invite_id).filter(inviter_id=user_id), Invite.Status.WITHDRAWN):
        raise _no_such_invite()


def withdraw_all(user_id: int) -> None:
    close(_open().filter(inviter_id=user_id), Invite.Status.WITHDRAWN)


def expire(now_ms: int) -> None:
    # A few at a time, since each is announced and the transaction must stay short.
    due = _open().filter(expires_ms__lte=now_ms)
    if ids := list(due.values_list("pk", flat=True)[:25]):
        close(due.filter(pk__in=ids), Invite.Status.EXPIRED)


@transaction.atomic(savepoint=False)
def close(invites: QuerySet[Invite], status: Invite.Status) -> int:
    """Close those that are open and tell both people. Returns how many there were."""
    closing = list(invites.filter(status=Invite.Status.OPEN).select_for_update().order_by("pk"))
    if closing:
        Invite.objects.filter(pk__in=[invite.pk for invite in closing]).update(status=status)
        invitees = people([invite.invitee_id for invite in closing])
        for invite in closing:
            closed = news.InviteClosed(invite.id, status.value, invitees[invite.invitee_id])
            news.post(closed, to=invite.seating)
    return len(closing)


def open_for(user_id: int) -> list[news.Invited]:
    invites = sorted(_involving([user_id]), key=lambda invite: invite.expires_ms)
    everyone = people([pk for invite in invites for pk in invite.seating])
    return [_describe(invite, everyone) for invite in invites]


def start_game(invite: Invite, now_ms: int) -> None:
    game = Game.objects.create(
        id=invite.id, kind=invite.kind, terms=invite.terms, spectating=invite.spectating
    )
    Seat.objects.bulk_create(
        Seat(game=game, number=number, user_id=user_id, started_at=game.started_at)
        for number, user_id in enumerate(invite.seating)
    )
    state = RULES[game.kind].begin(game.terms, now_ms)
    journal.append([make_row(game.id, 0, now_ms, [], state)])
    lobby.announce_change()


def _available_pair(user_id: int, other_id: int) -> dict[int, Person]:
    """Both people, locked so that neither can begin another game meanwhile."""
    users = User.objects.filter(pk__in=[user_id, other_id]).order_by("pk")
    if len(users.select_for_update().values_list("pk")) != 2:
        raise Refusal(_("There is nobody of that name."))
    pair = people([user_id, other_id])
    other = pair[other_id]
    if pair[user_id].playing:
        raise Refusal(_("You are already in a game."))
    if not other.online:
        raise Refusal(_("%s is not online.") % other.name)
    if other.playing:
        raise Refusal(_("%s is in a game.") % other.name)
    return pair


def _describe(invite: Invite, everyone: dict[int, Person]) -> news.Invited:
    first, second = invite.seating
    players = (everyone[first], everyone[second])
    card = GameCard(invite.id, invite.kind, invite.terms, invite.spectating, players)
    return news.Invited(card, invite.inviter_seat, invite.expires_ms)


def _open() -> QuerySet[Invite]:
    return Invite.objects.filter(status=Invite.Status.OPEN)


def _with_id(invite_id: str) -> QuerySet[Invite]:
    return _open().filter(pk=invite_id) if is_game_id(invite_id) else Invite.objects.none()


def _involving(user_ids: Iterable[int]) -> QuerySet[Invite]:
    user_ids = list(user_ids)
    return _open().filter(Q(inviter_id__in=user_ids) | Q(invitee_id__in=user_ids))


def _no_such_invite() -> Refusal:
    return Refusal(_("You have no such invite. It may have expired or been withdrawn."))
