"""Turns a state, an action and the time into events, or a refusal."""

from games.rules.backgammon import actions, dice, events, signing
from games.rules.backgammon.events import NoResult
from games.rules.backgammon.state import MatchState
from games.rules.backgammon.terms import Seat
from games.rules.game import (
    Abort,
    Action,
    Adjudicate,
    Away,
    Back,
    Disconnect,
    Ended,
    Event,
    Expire,
    Interrupt,
    Reconnect,
    Refusal,
    Restore,
    Resume,
    Resumed,
    other,
    with_seat,
)


class MovedOn(Refusal):
    """The decision was for another moment of the match. Nobody is told."""


def decide(state: MatchState, action: Action, now_ms: int) -> tuple[list[Event], MatchState]:
    caused = _events(state, action, now_ms)
    for event in caused:
        state = state.apply(event, now_ms)
    return caused, state


def _events(state: MatchState, action: Action, now_ms: int) -> list[Event]:
    if isinstance(action, actions.BySeat):
        return _by_seat(state, action, now_ms)
    match action:
        case Abort() | Adjudicate() if state.over:
            raise Refusal("the match is over")
        case _ if state.ending:
            return []
        case Abort():
            return [Ended(NoResult.ABORTED, counts=False)]
        case Adjudicate(winner):
            if winner is None:
                raise Refusal("a backgammon match cannot be drawn")
            return [events.Forfeit(*_stamp(state, now_ms), other(winner), "adjudicated")]
        case Interrupt() | Restore():
            # After a restore, the dice that come next may have been seen already.
            return _seal(state) or [Ended(NoResult.SERVER_RESTART, counts=False)]
        case Resume(outage, lost_ms):
            return [Resumed(outage, lost_ms)]
        case Disconnect(seat):
            return [] if state.is_away(seat) else [Away(seat)]
        case Reconnect(seat):
            return [Back(seat)] if state.is_away(seat) else []
        case Expire():
            return _expire(state, now_ms)
        case actions.Seal():
            return _seal(state)
    raise TypeError(f"{action!r} is not a backgammon action")


def _by_seat(state: MatchState, action: actions.BySeat, now_ms: int) -> list[Event]:
    seat, stamp = action.seat, _stamp(state, now_ms)
    if isinstance(action, actions.Decision) and action.expect != state.match.count:
        raise MovedOn
    if state.over:
        raise Refusal("the match is over")
    if (limit := state.limit) and limit.seat == seat and limit.at_ms <= now_ms:
        return _expire(state, now_ms)
    match action:
        case actions.Roll(x=x, server_chain=chain):
            s = chain.link(state.match.server_links_spent + 1)
            rolled = dice.roll(state.match.h0, with_seat(state.match.links, seat, x), s)
            return [events.Roll(*stamp, seat, x, s, rolled)]
        case actions.Play(hops=hops):
            return [events.Play(*stamp, seat, hops)]
        case actions.Say(answer=answer):
            return [answer(*stamp, seat)]
        case actions.Resign(level=level):
            return [events.Resign(*stamp, seat, level)]
        case actions.Abandon():
            return [events.Forfeit(*stamp, seat, "resigned")]
        case actions.Ack(sig=sig):
            return _ack(state, seat, sig)
        case actions.Reveal():
            return _reveal(state, action, stamp)
    raise TypeError(f"{action!r} is not a backgammon action")


def _stamp(state: MatchState, now_ms: int) -> tuple[int, int]:
    """The next event's `n` and `ms`."""
    return state.match.count + 1, max(state.match.ms, now_ms - state.began_ms)


def _ack(state: MatchState, seat: Seat, sig: str | None) -> list[Event]:
    pub = state.match.header.players[seat].pub
    if pub and not (sig and signing.verifies(pub, signing.ack_message(state.match.h0), sig)):
        raise Refusal("bad signature")
    return [events.Acked(seat, sig if pub else None)] if state.owes_ack(seat) else []


def _reveal(state: MatchState, reveal: actions.Reveal, stamp: tuple[int, int]) -> list[Event]:
    seat, match = reveal.seat, state.match
    if not state.owes_entropy(seat):
        if reveal.x == state.entropy[seat] or (match.game and reveal.x == match.links[seat]):
            return []
        raise Refusal("no entropy is due")
    match.require_link(seat, reveal.x)
    first, second = with_seat(state.entropy, seat, reveal.x)
    if first is None or second is None:
        return [events.Revealed(seat, reveal.x)]
    n, ms = stamp
    s = reveal.server_chain.link(match.server_links_spent + 1)
    return [
        events.NewGame(n, ms, match.game_no + 1, (first, second), s),
        events.Open(n + 1, ms, *dice.opening_roll(match.h0, (first, second), s)),
    ]


def _expire(state: MatchState, now_ms: int) -> list[Event]:
    limit = state.limit
    if limit is None or now_ms < limit.at_ms:
        return []
    if limit.then is None:
        return _seal(state)
    if isinstance(limit.then, NoResult):
        return [Ended(limit.then, counts=False)]
    return [events.Forfeit(*_stamp(state, now_ms), limit.seat, limit.then)]


def _seal(state: MatchState) -> list[Event]:
    outcome = state.match.outcome
    return [Ended(outcome.reason, outcome.winner, rates=state.shaken_hands)] if outcome else []
