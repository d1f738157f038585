"""The engine's process, which keeps bgsage and numpy out of the server.

Usage: python -m games.bots.backgammon.sage

It writes an empty line when it is ready, and then a line of JSON for each that it reads.
"""

import sys
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any

import bgbot_cpp  # type: ignore[import-not-found]
import bgsage
import msgspec

from games.bots.backgammon.levels import CUBE_PLIES, LEVELS
from games.bots.backgammon.question import Choice, Question, Word
from games.rules.backgammon import board
from games.rules.backgammon.board import BAR, Hops, Pos
from games.rules.backgammon.game import Cube, Game, Phase
from games.rules.game import other

NEGLIGIBLE = 0.001  # a chance of a bigger win that is not worth playing on for


def choose(question: Question, hurried: bool = False) -> Choice:
    game, seat = question.game, question.seat
    if game.phase is Phase.TO_MOVE:
        return _play(question, 1 if hurried else LEVELS[question.level].plies)
    if game.phase is Phase.TO_ROLL:
        return "double" if before_roll(game, seat, game.cube).should_double else "roll"
    if game.resign is None:
        return _answer_to_cube(game, seat)
    return "resign-accept" if _enough(game, game.resign.by, game.resign.level) else "resign-decline"


def equities_after(game: Game, seat: int, plies: int) -> dict[Pos, float]:
    """Of each position that the roll can lead to, in those positions' order."""
    assert game.dice is not None
    by_board = {tuple(move.board): move.equity for move in _moves(game, seat, plies)}
    results = {board.play(game.pos, seat, game.dice, hops) for hops in game.legal_plays(seat)}
    return {pos: by_board[_board(pos, seat)] for pos in sorted(results)}


def doubles_and_takes(game: Game, seat: int, plies: int) -> tuple[bool, bool]:
    """Whether the seat should double before it rolls, and whether the other should take."""
    action = _analyzer(plies).cube_action(**_arguments(game, seat, game.cube))
    return action.should_double, action.should_take


def is_race(pos: Pos, seat: int) -> bool:
    return bool(bgsage.is_race(list(_board(pos, seat))))


def _play(question: Question, plies: int) -> Hops:
    game, seat = question.game, question.seat
    assert game.dice is not None
    plays = {
        _board(board.play(game.pos, seat, game.dice, hops), seat): hops
        for hops in game.legal_plays(seat)
    }
    equities = {tuple(move.board): move.equity for move in _moves(game, seat, plies)}
    # Plays in a race differ so little that noise would have it dawdle, as no beginner does.
    racing = is_race(game.pos, seat)
    random, noise = Random(question.seed), 0 if racing else LEVELS[question.level].noise
    return plays[max(sorted(equities), key=lambda each: random.gauss(equities[each], noise))]


def _answer_to_cube(game: Game, seat: int) -> Word:
    value, doubler = game.cube.value, other(seat)
    if game.turn == seat:
        # Beavered: taking leaves the cube with the beaverer, and passing loses what it shows now.
        taken = rollers_chances(game, seat, Cube(2 * value, other(seat)))
        return "take" if taken > match_chances(game, seat, -1, value) else "pass"
    if not before_roll(game, doubler, game.cube).should_take:
        return "pass"
    # The engine knows beavers only in money play.
    if game.may_beaver(seat):
        taken, beavered = (rollers_chances(game, doubler, Cube(n * value, seat)) for n in (2, 4))
        if beavered < taken:
            return "beaver"
    return "take"


def _enough(game: Game, loser: int, level: int) -> bool:
    if game.dice:
        chances = _moves(game, loser, CUBE_PLIES)[0].probs
    else:
        chances = before_roll(game, loser, game.cube).probs
    return bool((chances.gammon_loss if level == 1 else chances.backgammon_loss) < NEGLIGIBLE)


def rollers_chances(game: Game, seat: int, cube: Cube) -> float:
    """Of winning the match, for a seat that is about to roll."""
    return match_chances(game, seat, before_roll(game, seat, cube).equity_nd, cube.value)


def match_chances(game: Game, seat: int, equity: float, value: int) -> float:
    return float(bgbot_cpp.eq2mwc(equity, game.needs[seat], game.needs[other(seat)], value))


def before_roll(game: Game, seat: int, cube: Cube, *, by_roll: bool = False) -> Any:
    """The cube's equities, and with `by_roll` that of each roll as well."""
    arguments = _arguments(game, seat, cube)
    return _analyzer(CUBE_PLIES).cube_action(**arguments, incl_2ply_details=by_roll)


def _moves(game: Game, seat: int, plies: int) -> Any:
    """The best first. With no legal move, the only one is the board as it stands."""
    assert game.dice is not None
    arguments = _arguments(game, seat, game.cube)
    return _analyzer(plies).checker_play(die1=game.dice[0], die2=game.dice[1], **arguments).moves


def _arguments(game: Game, seat: int, cube: Cube) -> dict[str, Any]:
    return {
        "board": list(_board(game.pos, seat)),
        "cube_value": cube.value,
        "cube_owner": {None: "centered", seat: "player", other(seat): "opponent"}[cube.owner],
        "away1": game.needs[seat],
        "away2": game.needs[other(seat)],
        "is_crawford": game.crawford,
    }


def _board(pos: Pos, seat: int) -> tuple[int, ...]:
    mine, theirs = pos[seat], pos[other(seat)]
    return theirs[BAR], *(mine[index] - theirs[23 - index] for index in range(BAR)), mine[BAR]


@cache
def _analyzer(plies: int) -> Any:
    return bgsage.BgBotAnalyzer(eval_level=f"{plies}ply", parallel_threads=1)


def serve(answer: Callable[[bytes], object]) -> None:
    _analyzer(1)
    _say(b"")
    for line in sys.stdin.buffer:
        _say(msgspec.json.encode(answer(line)))


def _say(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    questions = msgspec.json.Decoder(tuple[Question, bool])
    serve(lambda line: choose(*questions.decode(line)))
