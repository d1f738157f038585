"""A novice's choices, for when no engine answers in time."""

from games.bots.backgammon.question import Choice, Question
from games.rules.backgammon import board
from games.rules.backgammon.board import BAR, OFF, Pos, pips
from games.rules.backgammon.game import Phase
from games.rules.game import other

MAX_PLAYS = 40  # weighed on the event loop, and a double can have two thousand
TOO_FAR_BEHIND = 1.2  # in the race, to take


def plain_choice(question: Question) -> Choice:
    game, seat = question.game, question.seat
    if game.phase is Phase.TO_MOVE and (dice := game.dice):
        plays = game.legal_plays(seat)
        return max(
            plays[:: len(plays) // MAX_PLAYS + 1],
            key=lambda hops: _looks(board.play(game.pos, seat, dice, hops), seat),
        )
    if game.phase is Phase.CUBE_OFFERED:
        behind = pips(game.pos[seat]) > TOO_FAR_BEHIND * pips(game.pos[other(seat)])
        loses_match = game.cube.value >= game.needs[other(seat)]
        return "pass" if behind and not loses_match else "take"
    return question.choices()[0]


def _looks(pos: Pos, seat: int) -> int:
    """Hit, make points, leave no blots, bear off."""
    mine, theirs = pos[seat], pos[other(seat)]
    points, blots = sum(count > 1 for count in mine[:BAR]), mine[:BAR].count(1)
    return 3 * theirs[BAR] + 2 * points - blots + 5 * mine[OFF]
