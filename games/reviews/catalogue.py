from games.reviews.backgammon.study import MatchStudy
from games.reviews.chess.study import ChessStudy
from games.reviews.study import Study
from games.rules import backgammon, chess

STUDIES: dict[str, type[Study]] = {chess.KIND: ChessStudy, backgammon.KIND: MatchStudy}
