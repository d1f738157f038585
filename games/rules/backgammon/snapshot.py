"""A match as one seat is shown it."""

from msgspec import Struct

from games.rules.backgammon import board
from games.rules.backgammon.game import Cube, Game, Phase, Resignation, Result
from games.rules.backgammon.match import Match


class GameSnapshot(Struct, frozen=True, rename="camel"):
    pos: board.Pos
    turn: int | None
    phase: Phase
    dice: board.Dice | None
    cube: Cube
    pending_cube: int | None
    cube_offered_by: int | None
    may_beaver: bool
    resign: Resignation | None
    pips: tuple[int, int]
    legal: list[board.Hops]
    may_double: bool
    result: Result | None


class Snapshot(Struct, frozen=True, rename="camel"):
    match_id: str
    match_length: int
    score: tuple[int, int]
    game_no: int
    over: bool
    match_winner: int | None
    is_crawford_game: bool
    event_count: int
    you: int
    game: GameSnapshot | None


def snapshot(match: Match, seat: int) -> Snapshot:
    game, outcome = match.game, match.outcome
    return Snapshot(
        match_id=match.header.match_id,
        match_length=match.header.match_length,
        score=match.score,
        game_no=match.game_no,
        over=outcome is not None,
        match_winner=outcome.winner if outcome else None,
        is_crawford_game=game is not None and game.crawford,
        event_count=match.count,
        you=seat,
        game=_game(game, seat) if game else None,
    )


def _game(game: Game, seat: int) -> GameSnapshot:
    return GameSnapshot(
        pos=game.pos,
        turn=game.turn,
        phase=game.phase,
        dice=game.dice,
        cube=game.cube,
        pending_cube=game.pending_cube,
        cube_offered_by=game.cube_offered_by,
        may_beaver=game.may_beaver(seat),
        resign=game.resign,
        pips=(board.pips(game.pos[0]), board.pips(game.pos[1])),
        legal=game.legal_plays(seat),
        may_double=game.may_double(seat),
        result=game.result,
    )
