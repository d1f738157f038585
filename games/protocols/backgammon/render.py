"""Turns the live core's cards and states into messages."""

from math import ceil

import msgspec
from django.utils import timezone

from games.bots.backgammon import availability
from games.live.cards import GameCard, SeekCard
from games.live.matches import secrets
from games.live.matches.dealer import state_of
from games.live.records import Record
from games.protocols.backgammon import replies
from games.rules.backgammon import signing
from games.rules.backgammon.events import Signed
from games.rules.backgammon.snapshot import snapshot
from games.rules.backgammon.state import MatchState
from games.rules.backgammon.terms import CLOCKS, FORMATS, Terms
from games.rules.game import other
from games.rules.ratings import Rating

_FORMATS = [
    replies.Format(
        length,
        Terms(length).label,
        length_class,
        [replies.ClockMode(mode, Terms(length, mode).clock_label) for mode in CLOCKS],
    )
    for length, length_class in FORMATS.items()
]


def welcome(challenge: str) -> replies.Welcome:
    return replies.Welcome(
        secrets.server_pub(), challenge, signing.PROTOCOL, _FORMATS, availability.ENGINE
    )


def listed_seek(seek: SeekCard) -> replies.ListedSeek:
    terms = msgspec.convert(seek.terms, Terms)
    return replies.ListedSeek(
        id=seek.id,
        name=seek.seeker.name,
        rating=_value(seek.rating),
        match_length=terms.match_length,
        cls=FORMATS[terms.match_length],
        label=terms.label,
        clock=terms.clock,
        rated=seek.rated,
        waiting=max(0, int((timezone.now() - seek.posted_at).total_seconds())),
        guest=seek.seeker.guest,
    )


def seeking(seek: SeekCard) -> replies.Seeking:
    terms = msgspec.convert(seek.terms, Terms)
    invite = seek.id if seek.private else None
    return replies.Seeking(seek.id, terms.match_length, terms.label, terms.clock, invite)


def rematch_sent(card: GameCard) -> replies.RematchSent:
    terms = msgspec.convert(card.terms, Terms)
    return replies.RematchSent(terms.match_length, terms.label, terms.clock)


def matched(record: Record, seat: int) -> replies.Matched:
    card, terms = record.card, state_of(record).terms
    return replies.Matched(
        match_id=card.id,
        seat=seat,
        opponent=_opponent(record, seat),
        match_length=terms.match_length,
        label=terms.label,
        clock_label=terms.clock_label,
        rated=card.rated,
    )


def _opponent(record: Record, seat: int) -> replies.Opponent:
    person, rating = record.card.players[other(seat)], record.card.ratings[other(seat)]
    pub = state_of(record).match.header.players[other(seat)].pub
    return replies.Opponent(person.name, pub, bool(person.bot), _value(rating), person.guest)


def event(state: MatchState, signed: Signed, seat: int, now_ms: int) -> replies.Event:
    """For the state's last event or, since `newgame` and `open` come together, the one before."""
    if signed.n == state.match.count or state.earlier is None:
        match, shown = state.match, clocks(state, now_ms)
    else:
        match, shown = state.earlier, clocks(state, now_ms, stopped=True)
    return replies.Event(signed, match.head.hex(), snapshot(match, seat), shown)


def clocks(state: MatchState, now_ms: int, *, stopped: bool = False) -> replies.Clocks | None:
    terms = state.match.header.clock
    if terms is None or state.clocks is None:
        return None
    now = state.clocks.at(now_ms)
    left = (now.reserve_ms[0] / 1000, now.reserve_ms[1] / 1000)
    running, delay_left = (None, 0.0) if stopped else (now.running, now.delay_ms / 1000)
    return replies.Clocks(terms.mode, terms.delay, running, left, delay_left)


def grace(state: MatchState, seat: int, now_ms: int) -> int:
    return ceil(state.grace_left_ms(seat, now_ms) / 1000)


def resume(record: Record, seat: int, now_ms: int) -> replies.Resume:
    state = state_of(record)
    match = state.match
    return replies.Resume(
        match_id=record.card.id,
        seat=seat,
        header=match.header,
        h0=match.h0.hex(),
        opponent=_opponent(record, seat),
        match_length=match.header.match_length,
        rated=record.card.rated,
        clock_label=state.terms.clock_label,
        last_link=state.entropy[seat] or match.links[seat],
        opponent_here=not state.is_away(other(seat)),
        grace=grace(state, other(seat), now_ms),
        need_entropy=state.owes_entropy(seat),
        hash=match.head.hex(),
        state=snapshot(match, seat),
        clocks=clocks(state, now_ms),
        events=state.log,
        acked=state.acks[seat] is not None,
    )


def sealed(card: GameCard, text: str, seat: int) -> replies.Record:
    def change(seat: int) -> replies.Change:
        before = _value(card.ratings[seat])
        return replies.Change(before, card.rated_after[seat] if card.rated_after else before)

    changes = replies.Changes(card.rated_after is not None, change(seat), change(other(seat)))
    return replies.Record(msgspec.Raw(text), changes)


def aborted(reason: str, *, resumable: bool = False) -> replies.Aborted:
    return replies.Aborted(reason.replace("_", " "), resumable)


def _value(rating: Rating | None) -> float | None:
    return rating.value if rating else None
