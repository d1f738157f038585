"""The engine's process for reviews. It speaks as the computer's does.

Usage: python -m games.reviews.backgammon.sage
"""

import bgsage
import msgspec
from msgspec.structs import replace

from games.bots.backgammon import sage
from games.bots.backgammon.question import SAYINGS, Word
from games.reviews.backgammon.decision import PLIES, Decision, Finding
from games.rules.backgammon import board, events
from games.rules.backgammon.game import Cube, Game
from games.rules.game import other

ALL_ALIKE = 0.001  # plays that differ by less are no decision
OBVIOUS = 0.2  # nor is holding a cube, if doubling would lose this much

_WORDS = {event: word for word, event in SAYINGS.items()}


def examine(decision: Decision) -> Finding:
    game, seat, event = decision.game, decision.seat, decision.event
    if isinstance(event, events.Play):
        return _play(game, seat, event.hops)
    if isinstance(event, events.Open | events.Roll | events.Double):
        return _before_roll(game, seat, event)
    equities = _answers_to_cube(game, seat)
    best = max(equities, key=equities.__getitem__)
    chosen = {str(word): equity for word, equity in equities.items()}[_WORDS[type(event)]]
    return Finding(_chance(game, seat, chosen), equities[best] - chosen, best)


def _play(game: Game, seat: int, hops: board.Hops) -> Finding:
    dice = game.dice
    assert dice is not None
    equities = sage.equities_after(game, seat, PLIES)

    def equity(hops: board.Hops) -> float:
        return equities[board.play(game.pos, seat, dice, hops)]

    best, chosen = max(game.legal_plays(seat), key=equity), equity(hops)
    if equity(best) - min(equities.values()) < ALL_ALIKE:
        return Finding(_chance(game, seat, chosen))
    return Finding(_chance(game, seat, chosen), equity(best) - chosen, best)


def _before_roll(
    game: Game, seat: int, event: events.Open | events.Roll | events.Double
) -> Finding:
    cube = sage.before_roll(game, seat, game.cube, by_roll=True)
    held, doubled = cube.equity_nd, min(cube.equity_dt, cube.equity_dp)
    if isinstance(event, events.Double):
        return Finding(_chance(game, seat, doubled), max(0, held - doubled), "roll")
    luck = bgsage.roll_luck(cube, *event.dice, is_opening_roll=isinstance(event, events.Open))
    finding = Finding(_chance(game, seat, luck.actual_equity), luck=luck.luck)
    # With the game as good as won or lost, the two are worth the same.
    if game.may_double(seat) and held - doubled < OBVIOUS and abs(held - doubled) >= ALL_ALIKE:
        return replace(finding, loss=max(0, doubled - held), best="double")
    return finding


def _answers_to_cube(game: Game, seat: int) -> dict[Word, float]:
    value, doubler = game.cube.value, other(seat)
    if game.turn == seat:  # beavered, so the cube stays with the beaverer
        taken = sage.rollers_chances(game, seat, Cube(2 * value, doubler))
        return {"take": _equity(game, seat, taken), "pass": -1}
    cube = sage.before_roll(game, doubler, game.cube)
    equities: dict[Word, float] = {"take": -cube.equity_dt, "pass": -cube.equity_dp}
    if game.may_beaver(seat):
        taken = sage.rollers_chances(game, doubler, Cube(4 * value, seat))
        passed = sage.match_chances(game, doubler, -1, 2 * value)
        equities["beaver"] = -_equity(game, doubler, max(taken, passed))
    return equities


def _chance(game: Game, seat: int, equity: float) -> float:
    return max(0, min(sage.match_chances(game, seat, equity, game.cube.value), 1))


def _equity(game: Game, seat: int, chance: float) -> float:
    lost, won = _chance(game, seat, -1), _chance(game, seat, 1)
    return (2 * chance - won - lost) / (won - lost)


if __name__ == "__main__":
    decisions = msgspec.json.Decoder(Decision)
    sage.serve(lambda line: examine(decisions.decode(line)))
