"""People and games as packets."""

from collections.abc import Iterator
from typing import cast

import msgspec
from msgspec.structs import asdict, replace

from games.live.cards import GameCard, Person, Score, SeekCard
from games.live.records import Record, Step
from games.protocols.chess import objects, replies
from games.protocols.chess.boards import describe_board, describe_move
from games.protocols.chess.objects import COLORS, Clocks, ClockTerms, GameInfo, Object, UserInfo
from games.rules.chess import KIND
from games.rules.chess.events import (
    DrawDeclined,
    DrawOffered,
    Moved,
    Reason,
    TakebackDropped,
    TakebackOffered,
    TookBack,
    result_text,
)
from games.rules.chess.state import ChessState
from games.rules.chess.terms import Terms
from games.rules.game import SEATS, Away, Back, Ended, Resumed
from games.rules.ratings import Rating


def state_of(record: Record) -> ChessState:
    return cast(ChessState, record.state)


def user_info(person: Person) -> UserInfo:
    game_id = person.playing or person.watching
    return UserInfo(
        person.name,
        "PLAYING"
        if person.playing
        else "SPECTATING"
        if game_id
        else "ONLINE"
        if person.online
        else "OFFLINE",
        game_id,
        *person.scores.get(KIND, Score()),
        guest=person.guest,
    )


def user_joined(person: Person) -> replies.UserJoinedS2C:
    return replies.UserJoinedS2C(**asdict(user_info(person)))


def player_info(person: Person) -> UserInfo | None:
    return None if person.bot else user_info(person)


def game_info(card: GameCard) -> GameInfo:
    white, black = card.players
    level = white.bot or black.bot
    return GameInfo(
        id=card.id,
        white_player=player_info(white),
        black_player=player_info(black),
        difficulty=level.upper() if level else None,
        white_rating=_rating(card.ratings[0]),
        black_rating=_rating(card.ratings[1]),
        **asdict(_terms(card)),
    )


def seek(card: SeekCard) -> objects.Seek:
    return objects.Seek(
        seek_id=card.id,
        user=user_info(card.seeker),
        rating=_rating(card.rating),
        color=None if card.seat is None else COLORS[card.seat],
        private=card.private,
        **asdict(_terms(card)),
    )


def _terms(card: GameCard | SeekCard) -> objects.Terms:
    terms = msgspec.convert(card.terms, Terms)
    clock = terms.clock
    return objects.Terms(
        max_seconds_per_move=terms.seconds_per_move or 0,
        spectating_enabled=card.spectating,
        clock=ClockTerms(clock.initial_s, clock.increment_s) if clock else None,
        rated=card.rated,
        variant="CHESS960" if terms.chess960 else "STANDARD",
        from_position=terms.from_position,
        initial_fen=terms.fen if terms.from_position else None,
        speed=terms.speed.upper(),
    )


def _rating(rating: Rating | None) -> objects.Rating | None:
    return objects.Rating(round(rating.value), rating.provisional) if rating else None


def _rating_changes(card: GameCard) -> objects.RatingChanges | None:
    white, black = card.ratings
    if not (white and black and card.rated_after):
        return None
    return objects.RatingChanges(
        objects.RatingChange(round(white.value), round(card.rated_after[0])),
        objects.RatingChange(round(black.value), round(card.rated_after[1])),
    )


def clocks(state: ChessState, now_ms: int) -> Clocks | None:
    limit_ms = state.move_limit_ms
    left_ms = None if limit_ms is None else max(0, limit_ms - state.thought_ms(now_ms))
    white, black = state.clock_ms(0, now_ms), state.clock_ms(1, now_ms)
    running = state.ending is None
    if white is not None and black is not None:
        running = running and state.ply >= 2
    elif limit_ms is not None and left_ms is not None:
        next_ms = limit_ms - state.limit_bonus_ms
        white, black = (left_ms, next_ms) if state.turn == 0 else (next_ms, left_ms)
    else:
        return None
    return Clocks(
        white, black, COLORS[state.turn] if running else None, None if state.ending else left_ms
    )


def game(record: Record, now_ms: int) -> replies.GameS2C:
    state = state_of(record)
    moves = [moved.uci for moved in state.moves]
    info = replace(game_info(record.card), initial_fen=state.terms.fen)
    return replies.GameS2C(
        **asdict(info),
        moves=moves,
        clocks=clocks(state, now_ms),
    )


def game_ended(record: Record) -> replies.GameEndedS2C | None:
    state = state_of(record)
    if (ending := state.ending) is None:
        return None
    repeated = ending.reason == Reason.THREEFOLD_REPETITION
    return replies.GameEndedS2C(
        mate_kind=ending.reason.upper(),
        winner=None if ending.winner is None else player_info(record.card.players[ending.winner]),
        game_id=record.card.id,
        result=result_text(ending),
        reason=ending.reason,
        clocks=clocks(state, state.ended_ms or 0),
        repeated_plies=state.position.occurrences(state.ply) if repeated else [],
        ratings=_rating_changes(record.card),
        move_clocks=[moved.clock_ms for moved in state.moves] if state.terms.clock else [],
    )


def whole_state(record: Record, now_ms: int, *, extended: bool) -> Iterator[Object]:
    """What brings a client up to date from nothing."""
    state = state_of(record)
    yield game(record, now_ms)
    if not extended:
        # A classic client works out whose turn it is from the last move.
        if state.ply:
            yield _last_move(record, now_ms)
        yield _board(record)
    if ended := game_ended(record):
        yield ended
    elif extended:
        if state.draw_offer is not None:
            yield replies.DrawOfferS2C(record.card.id, COLORS[state.draw_offer])
        if state.takeback_offer is not None:
            yield replies.TakebackOfferS2C(record.card.id, COLORS[state.takeback_offer])
        yield from (_away(record, seat, now_ms) for seat in SEATS if state.is_away(seat))


def step_packets(step: Step, now_ms: int, *, extended: bool) -> Iterator[Object]:
    record, game_id = step.record, step.record.card.id
    for event in step.events:
        match event:
            case Moved():
                yield _last_move(record, now_ms)
                if not extended:
                    yield _board(record)
            case Ended() if ended := game_ended(record):
                yield ended
            case TookBack():
                yield from whole_state(record, now_ms, extended=extended)
            case _ if not extended:
                pass
            case DrawOffered(seat):
                yield replies.DrawOfferS2C(game_id, COLORS[seat])
            case DrawDeclined():
                yield replies.DrawOfferS2C(game_id, None)
            case TakebackOffered(seat):
                yield replies.TakebackOfferS2C(game_id, COLORS[seat])
            case TakebackDropped():
                yield replies.TakebackOfferS2C(game_id, None)
            case Resumed():
                yield replies.ClocksS2C(game_id, clocks(state_of(record), now_ms))
            case Away(seat):
                yield _away(record, seat, now_ms)
            case Back(seat):
                yield replies.BackS2C(game_id, COLORS[seat])


def _last_move(record: Record, now_ms: int) -> replies.MoveS2C:
    state = state_of(record)
    assert state.line
    assert state.board_before
    moved, before = state.line[0], state.board_before
    return replies.MoveS2C(
        "WHITE" if before.turn else "BLACK",
        describe_move(before, state.position.board.peek(), moved.uci),
        record.card.id,
        state.ply,
        moved.uci,
        moved.san,
        clocks(state, now_ms),
    )


def _board(record: Record) -> replies.BoardS2C:
    return replies.BoardS2C(record.card.id, describe_board(state_of(record).position.board))


def _away(record: Record, seat: int, now_ms: int) -> replies.AwayS2C:
    claimable_ms = state_of(record).claimable_ms(seat) or 0
    return replies.AwayS2C(record.card.id, COLORS[seat], max(0, claimable_ms - now_ms))
