"""The games this site knows, by the `kind` that is stored with each."""

from games.rules import backgammon, chess
from games.rules.game import Rules

RULES: dict[str, Rules] = {chess.KIND: chess, backgammon.KIND: backgammon}
