from games.archive import importing
from games.models import Game

BIG_NIGHT = """[Event "Ann's \\"Big\\" night"]
[Site "Zürich"]
[Date "2019.03.07"]
[Round "2"]
[White "Ann"]
[Black "Bob"]
[Result "1-0"]
[TimeControl "180+2"]

1. e4 { [%clk 0:03:00] } 1... e5 { [%clk 0:02:58] } 1-0

"""


def imported(text, by=None):
    return [Game.objects.get(pk=pk) for pk in importing.store(list(importing.read(text, by=by)))]
