"""Turns a state, an action and the time into events, or a refusal."""

from gettext import gettext as _

import chess

from games.rules.chess import actions, lag
from games.rules.chess.events import (
    DrawDeclined,
    DrawOffered,
    Left,
    Moved,
    Reason,
    TakebackDropped,
    TakebackOffered,
    TookBack,
)
from games.rules.chess.mating import can_mate
from games.rules.chess.state import ChessState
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
)

PLIES_BETWEEN_DRAW_OFFERS = 10
MAX_UNMET_TAKEBACKS = 3
ABORTED = Ended(Reason.ABORTED, counts=False)


def decide(state: ChessState, action: Action, now_ms: int) -> tuple[list[Event], ChessState]:
    if isinstance(action, actions.Play):
        return _play(state, action, now_ms)
    events = _events(state, action, now_ms)
    for event in events:
        state = state.apply(event, now_ms)
    return events, state


def _play(state: ChessState, play: actions.Play, now_ms: int) -> tuple[list[Event], ChessState]:
    if play.ply is not None and play.ply != state.ply + 1:
        if _was_played(state, play, play.ply):
            return [], state
        _require_live(state)
        raise Refusal(_("That move is for another position: the game has moved on."))
    _require_live(state)
    if play.seat != state.position.turn:
        raise Refusal(_("It is not your turn."))
    clock_ms, lag_budget_ms = _charge(state, play, now_ms)
    move = state.position.parse(play.uci)
    san, position = state.position.play(move)
    moved = Moved(move.uci(), san, clock_ms, lag_budget_ms)
    state = state.after_move(moved, position, now_ms)
    if reason := position.verdict():
        ended = _end(state, reason, play.seat if reason is Reason.CHECKMATE else None)
        return [moved, ended], state.apply(ended, now_ms)
    return [moved], state


def _charge(state: ChessState, play: actions.Play, now_ms: int) -> tuple[int | None, int | None]:
    """The mover's clock and lag budget once this move is paid for."""
    if (flag_ms := state.flag_ms) is not None and now_ms >= flag_ms:
        raise Refusal(_("Your time is up."))
    clock = state.terms.clock
    if clock is None or state.ply < 2:
        return state.clock_ms(play.seat, now_ms), None
    elapsed_ms = state.thought_ms(now_ms)
    refund_ms, budget_ms = lag.refund(
        clock, state.lag_budget_ms[play.seat], elapsed_ms, play.think_ms, play.ping_ms
    )
    left_ms = state.banked_ms[play.seat] - elapsed_ms + refund_ms
    if left_ms <= 0:
        raise Refusal(_("Your time is up."))
    return left_ms + clock.increment_s * 1000, budget_ms


def _was_played(state: ChessState, play: actions.Play, ply: int) -> bool:
    if not 1 <= ply <= state.ply or state.mover_of(ply) != play.seat:
        return False
    moved = state.moves[ply - 1]
    if moved.san.startswith("O-O") and not state.terms.chess960:
        king_takes_rook = moved.uci.replace("g", "h").replace("c", "a")
        return play.uci in (moved.uci, king_takes_rook)
    return play.uci == moved.uci


def _events(state: ChessState, action: Action, now_ms: int) -> list[Event]:
    match action:
        case Disconnect() | Reconnect() | Expire() | Resume() if state.ending:
            return []
        case Interrupt() | Restore():
            return []
        case Resume(outage, lost_ms):
            return [Resumed(outage, lost_ms)]
        case Disconnect(seat):
            return [] if state.is_away(seat) else [Away(seat)]
        case Reconnect(seat):
            return [Back(seat)] if state.is_away(seat) else []
        case Expire():
            return _expire(state, now_ms)
    _require_live(state)
    match action:
        case actions.Resign(seat):
            return [_end(state, Reason.RESIGNATION, other(seat))]
        case actions.Leave(seat, farewell):
            return [Left(seat, farewell), _end(state, Reason.RESIGNATION, other(seat))]
        case actions.OfferDraw(seat):
            return _offer_draw(state, seat)
        case actions.DeclineDraw(seat):
            return [DrawDeclined()] if state.draw_offer == other(seat) else []
        case actions.OfferTakeback(seat):
            return _offer_takeback(state, seat)
        case actions.WithdrawTakeback(seat):
            return [TakebackDropped(seat)] if state.takeback_offer == seat else []
        case actions.AnswerTakeback(seat, accept):
            if state.takeback_offer != other(seat):
                raise Refusal(_("There is no takeback to answer."))
            return [TookBack(1 if state.turn == seat else 2) if accept else TakebackDropped(seat)]
        case actions.CallOff():
            if state.terms.binding:
                raise Refusal(_("A tournament game cannot be aborted."))
            if not _is_unbegun(state):
                raise Refusal(_("This game can no longer be aborted."))
            return [ABORTED]
        case actions.Claim(seat, draw):
            from_ms = state.claimable_ms(other(seat))
            if from_ms is None or now_ms < from_ms:
                raise Refusal(_("Your opponent has not been away long enough."))
            draw = draw and not (state.terms.binding and _is_unbegun(state))
            return [_end(state, Reason.ABANDONED) if draw else _abandoned(state, other(seat))]
        case Adjudicate(winner):
            return [Ended(Reason.ADJUDICATED, winner)]
        case Abort():
            return [ABORTED]
    raise TypeError(f"{action!r} is not a chess action")


def _require_live(state: ChessState) -> None:
    if state.ending:
        raise Refusal(_("The game is over."))


def _offer_draw(state: ChessState, seat: int) -> list[Event]:
    if state.terms.binding and _is_unbegun(state):
        raise Refusal(_("In a tournament, both players must move before they agree a draw."))
    if state.draw_offer is not None:
        return [] if state.draw_offer == seat else [_end(state, Reason.AGREEMENT)]
    last_ply = state.draw_offered_at_ply[seat]
    if last_ply is not None and state.ply - last_ply < PLIES_BETWEEN_DRAW_OFFERS:
        raise Refusal(_("You can offer a draw once in five moves."))
    return [DrawOffered(seat)]


def _offer_takeback(state: ChessState, seat: int) -> list[Event]:
    if state.terms.binding:
        raise Refusal(_("There are no takebacks in a tournament."))
    if state.takeback_offer == seat:
        return []
    if state.takeback_offer is not None:
        raise Refusal(_("Answer your opponent's takeback first."))
    if state.ply < (2 if state.turn == seat else 1):
        raise Refusal(_("You have no move to take back."))
    if state.takebacks_unmet[seat] >= MAX_UNMET_TAKEBACKS:
        raise Refusal(_("You have asked for enough takebacks in this game."))
    return [TakebackOffered(seat)]


def _expire(state: ChessState, now_ms: int) -> list[Event]:
    deadline = state.deadline
    if deadline is None or now_ms < deadline.at_ms:
        return []
    if deadline.at_ms == state.flag_ms:
        if _can_win(state, other(state.turn)):
            return [_end(state, Reason.TIMEOUT, other(state.turn))]
        return [_end(state, Reason.TIMEOUT_VS_INSUFFICIENT_MATERIAL)]
    if state.is_away(other(deadline.seat)):
        abortable = not (state.terms.from_position or state.terms.binding)
        return [ABORTED if abortable else Ended(Reason.ABANDONED, counts=False)]
    return [_abandoned(state, deadline.seat)]


def _abandoned(state: ChessState, absent_seat: int) -> Ended:
    """As with a flag, an opponent who could never mate gets a draw."""
    seat = other(absent_seat)
    return _end(state, Reason.ABANDONED, seat if _can_win(state, seat) else None)


def _can_win(state: ChessState, seat: int) -> bool:
    return can_mate(state.position.board, chess.WHITE if seat == 0 else chess.BLACK)


def _is_unbegun(state: ChessState) -> bool:
    return state.ply < 2 and not state.terms.from_position


def _end(state: ChessState, reason: Reason, winner: int | None = None) -> Ended:
    if not _is_unbegun(state):
        return Ended(reason, winner)
    return Ended(reason, winner, rates=False) if state.terms.binding else ABORTED
