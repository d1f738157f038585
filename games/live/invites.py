"""Inviting one person, and their answer. Functions here raise Refusal to refuse."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts import access, sql
from accounts.models import User
from games.live import news, starts
from games.live.cards import GameCard, RatingBook, game_cards, people, seek_cards
from games.live.closing import close, close_locked, open_offers
from games.live.hosts import Ticket
from games.live.starts import Offer
from games.models import Game, Invite
from games.models.game import is_game_id, new_game_id
from games.rules.catalogue import RULES
from games.rules.game import BINDING, Refusal, other

LIFETIME_MS = 5 * 60 * 1000
MAX_OPEN = 10  # invites and seeks together
# From one person to another, so that invites cannot be used to pester.
PESTER_WINDOW = timedelta(minutes=5)
MAX_DECLINED = 5
MAX_UNACCEPTED = 15
MAX_REMATCH_OFFERS = 3

_UNACCEPTED = """
    SELECT status FROM games_invite
    WHERE inviter_id = %s AND invitee_id = %s AND created_at > %s AND status <> 'accepted'
"""


def send(user_id: int, name: str, offer: Offer, now_ms: int) -> GameCard:
    invitee_id = User.objects.named(name).values_list("pk", flat=True).first()
    if invitee_id is None:
        raise starts.nobody()
    if invitee_id == user_id:
        raise Refusal(_("You cannot play yourself."))
    return _send(user_id, invitee_id, offer, now_ms, rematch_of=None)


@transaction.atomic
def _send(
    user_id: int, invitee_id: int, offer: Offer, now_ms: int, *, rematch_of: str | None
) -> GameCard:
    pair, offers = starts.claim(offer.kind, user_id, invitee_id)
    inviter, invitee = pair
    since = sql.moment(timezone.now() - PESTER_WINDOW)
    fates = [status for (status,) in sql.rows(_UNACCEPTED, [user_id, invitee_id, since])]
    if len(fates) >= MAX_UNACCEPTED or fates.count(Invite.Status.DECLINED) >= MAX_DECLINED:
        raise Refusal(_("You have invited %s enough for a few minutes.") % invitee.name)
    earlier = [each for each in offers if each.concerns == [user_id, invitee_id]]
    close_locked(earlier, Invite.Status.WITHDRAWN)
    require_room(user_id, [each for each in offers if each not in earlier])

    card = offer.card(new_game_id(), inviter, invitee, RatingBook(pair))
    seat = card.players.index(inviter)
    invite = Invite.objects.create(
        id=card.id,
        inviter_id=user_id,
        invitee_id=invitee_id,
        inviter_seat=seat,
        kind=card.kind,
        terms=card.terms,
        spectating=card.spectating,
        rated=card.rated,
        ticket=offer.ticket,
        rematch_of_id=rematch_of,
        expires_ms=now_ms + LIFETIME_MS,
    )
    news.post(news.Invited(card, seat, invite.expires_ms, rematch_of), to=invite.concerns)
    return card


def require_room(user_id: int, offers: list[Invite]) -> None:
    if sum(offer.inviter_id == user_id for offer in offers) >= MAX_OPEN:
        raise Refusal(_("You have %d invites and seeks open. Withdraw one first.") % MAX_OPEN)


@transaction.atomic
def accept(user_id: int, invite_id: str, kind: str, now_ms: int, ticket: Ticket = None) -> GameCard:
    try:
        inviter_id = starts.who_offers(invite_id, kind, now_ms, to=user_id)
        (invitee, inviter), [invite], others = starts.take_up(kind, user_id, inviter_id, invite_id)
    except starts.Gone:
        raise _no_such_invite() from None
    return starts.start(invite.id, Offer.of(invite), [inviter, invitee], now_ms, ticket, others)


def decline(user_id: int, invite_id: str) -> None:
    invite = Invite.objects.with_id(invite_id).filter(invitee_id=user_id)
    if not close(invite, Invite.Status.DECLINED):
        raise _no_such_invite()


def withdraw(user_id: int, invite_id: str) -> None:
    """An invite or a seek."""
    invite = Invite.objects.with_id(invite_id).filter(inviter_id=user_id)
    if not close(invite, Invite.Status.WITHDRAWN):
        raise _no_such_invite()


@transaction.atomic
def rematch(
    user_id: int,
    game_id: str,
    kind: str,
    now_ms: int,
    ticket: Ticket = None,
    computers_ticket: Ticket = None,
) -> GameCard:
    """Offer the same terms with the seats swapped, or accept the opponent's offer of them."""
    finished = Game.objects.filter(pk=game_id, kind=kind, ended_at__isnull=False)
    last = next(iter(game_cards(finished)), None) if is_game_id(game_id) else None
    seat = last.seat_of(user_id) if last else None
    if last is None or seat is None:
        raise Refusal(_("That is not a finished game of yours."))
    if last.terms.get(BINDING):
        raise Refusal(_("A tournament game has no rematch."))
    opponent = last.players[other(seat)]
    offer = Offer(kind, last.terms, other(seat), last.spectating, last.rated, ticket)
    if opponent.bot:
        if offer.seat not in RULES[kind].ASKERS_SEATS:
            offer = replace(offer, seat=seat)
        return starts.against_computer(user_id, opponent.bot, offer, now_ms, computers_ticket)

    starts.claim(kind, user_id, opponent.id)  # first, so that two offers at once make one game
    offers = Invite.objects.filter(rematch_of=game_id)
    if theirs := offers.open().filter(invitee_id=user_id, expires_ms__gt=now_ms).first():
        return accept(user_id, theirs.id, kind, now_ms, ticket)
    fates = list(offers.filter(inviter_id=user_id).values_list("status", flat=True))
    if Invite.Status.DECLINED in fates:
        raise Refusal(_("%s has declined a rematch.") % opponent.name)
    if len(fates) >= MAX_REMATCH_OFFERS:
        raise Refusal(_("You have offered this rematch enough."))
    return _send(user_id, opponent.id, offer, now_ms, rematch_of=game_id)


def open_for(user_ids: Collection[int]) -> dict[int, list[news.Invited | news.Sought]]:
    offers = sorted(open_offers(user_ids), key=lambda each: each.created_at)
    return {pk: _as_news([each for each in offers if pk in each.concerns]) for pk in user_ids}


def _as_news(found: list[Invite]) -> list[news.Invited | news.Sought]:
    everyone = people({pk for invite in found if invite.invitee_id for pk in invite.concerns})
    book = RatingBook(everyone.values())
    items: list[news.Invited | news.Sought] = []
    for invite in found:
        if invite.invitee_id and invite.inviter_seat is not None:
            pair = everyone[invite.inviter_id], everyone[invite.invitee_id]
            if not access.may_meet(pair[0].role, pair[1].role):
                continue
            card = Offer.of(invite).card(invite.id, *pair, book)
            items.append(
                news.Invited(card, invite.inviter_seat, invite.expires_ms, invite.rematch_of_id)
            )
    seeks = seek_cards(invite for invite in found if invite.invitee_id is None)
    return items + [news.Sought(seek) for seek in seeks]


def _no_such_invite() -> Refusal:
    return Refusal(_("You have no such invite. It may have expired or been withdrawn."))
