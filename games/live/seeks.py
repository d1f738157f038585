"""Offers to anyone: listed in the lobby, or shared as a link. Functions here raise Refusal."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import combinations

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.live import invites, lobby, news, starts
from games.live.cards import seek_cards
from games.live.hosts import Ticket
from games.live.permits import Facts
from games.live.starts import Offer
from games.models import Invite
from games.rules.catalogue import RULES
from games.rules.game import Refusal, other

LINK_LIFETIME_MS = 24 * 60 * 60 * 1000
# A listed seek is renewed while its seeker is online. So it outlasts a reload, and nobody who
# comes back much later is pulled into a game that they have forgotten asking for.
LEASE_MS = 30_000
PAIRED_AT_ONCE = 5
TRIED_AT_ONCE = 25


def post(user_id: int, offer: Offer, *, private: bool, now_ms: int) -> str:
    """The seek's id, or that of the equal one that is open already."""
    with transaction.atomic():
        [seeker], offers = starts.claim(offer.kind, user_id)
        rated = offer.rated and (RULES[offer.kind].RATES_GUESTS or not seeker.guest)
        essence = (offer.kind, RULES[offer.kind].pairing_key(offer.terms), offer.spectating, rated)
        same = {
            "inviter_id": user_id,
            "invitee_id": None,
            "inviter_seat": offer.seat,
            "private": private,
            "pairing_key": sha256(repr(essence).encode()).hexdigest(),
        }
        equal = (each for each in offers if same.items() <= vars(each).items())
        seek = next((each for each in equal if each.expires_ms > now_ms), None)
        if seek is None:
            invites.require_room(user_id, offers)
            seek = Invite.objects.create(
                kind=offer.kind,
                terms=offer.terms,
                spectating=offer.spectating,
                rated=rated,
                ticket=offer.ticket,
                expires_ms=now_ms + (LINK_LIFETIME_MS if private else LEASE_MS),
                **same,
            )
            lobby.announce_change()
        news.post(news.Sought(*seek_cards([seek])), to=[user_id])
    # After the commit, so that of two seeks posted at once, at least one sees the other.
    if not private:
        _pair_up(list(_listed(now_ms).filter(pairing_key=seek.pairing_key)), now_ms)
    return seek.id


@transaction.atomic
def accept(user_id: int, seek_id: str, kind: str, now_ms: int, ticket: Ticket = None) -> None:
    seeker_id = starts.who_offers(seek_id, kind, now_ms, to=None)
    if seeker_id == user_id:
        raise Refusal(_("You cannot play yourself."))
    try:
        (taker, seeker), [seek], others = starts.take_up(kind, user_id, seeker_id, seek_id)
    except starts.Barred:
        raise starts.Gone from None
    # A link is for a friend, who may have no account. In the lobby, rated means rated.
    if seek.rated and taker.guest and not (seek.private or RULES[kind].RATES_GUESTS):
        raise Refusal(_("Rated games need an account."))
    starts.start(seek.id, Offer.of(seek), [seeker, taker], now_ms, ticket, others)


def tend(now_ms: int) -> None:
    """Renew leases, and pair seeks that missed each other because a seeker was reconnecting."""
    listed = list(_listed(now_ms))
    if ending := [seek.pk for seek in listed if seek.expires_ms < now_ms + LEASE_MS * 2 // 3]:
        with transaction.atomic():
            # Whoever has one locked is closing or renewing it, and waiting could deadlock.
            free = Invite.objects.filter(pk__in=ending).select_for_update(skip_locked=True)
            Invite.objects.filter(pk__in=free.values("pk")).update(expires_ms=now_ms + LEASE_MS)
    _pair_up(listed, now_ms)


def _listed(now_ms: int) -> QuerySet[Invite]:
    return Invite.objects.listed_seeks().filter(expires_ms__gt=now_ms).order_by("created_at")


def _pair_up(seeks: list[Invite], now_ms: int) -> None:
    """The longest waiting first."""
    by_terms: dict[str, list[Invite]] = defaultdict(list)
    for seek in seeks:
        by_terms[seek.pairing_key].append(seek)
    taken: set[int] = set()
    tried = 0
    for older, newer in _matching([equals for equals in by_terms.values() if len(equals) > 1]):
        users = {older.inviter_id, newer.inviter_id}
        if not users & taken:
            # Another worker was quicker, or these two cannot play each other.
            with suppress(Refusal):
                _pair(older, newer, now_ms)
                taken |= users
            tried += 1
            if tried >= TRIED_AT_ONCE or len(taken) >= 2 * PAIRED_AT_ONCE:
                return


def _matching(groups: list[list[Invite]]) -> Iterator[tuple[Invite, Invite]]:
    """Strangers are left out here, or a few classes' waiting seeks would use up every try."""
    if not groups:
        return
    seekers = {seek.inviter_id for equals in groups for seek in equals}
    facts = Facts.read(seekers)
    permits = {pk: facts.permit(pk) for pk in seekers}
    for equals in groups:
        for older, newer in combinations(equals, 2):
            first, second = older.inviter_id, newer.inviter_id
            seats_clash = (
                older.inviter_seat is not None and older.inviter_seat == newer.inviter_seat
            )
            meet = first != second and permits[first].meets(second, permits[second].role)
            if meet and not seats_clash:
                yield older, newer


@transaction.atomic
def _pair(older: Invite, newer: Invite, now_ms: int) -> None:
    (second, first), (older, newer), others = starts.take_up(
        older.kind, newer.inviter_id, older.inviter_id, older.id, newer.id
    )
    offer = Offer.of(older)
    if newer.inviter_seat is not None:
        offer = replace(offer, seat=other(newer.inviter_seat))
    closed = news.InviteClosed(newer.id, Invite.Status.BUSY.value, second, None, newer.kind)
    news.post(closed, to=[second.id])
    starts.start(older.id, offer, [first, second], now_ms, newer.ticket, others)
