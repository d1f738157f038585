"""Text that the puzzles' scripts show or have read out, beside that of the boards."""

from django.utils.translation import gettext_lazy as _

from games.views import game_phrases, match_phrases
from games.views.phrases import PRESENCE

_BOTH = {
    "white": _("White"),
    "black": _("Black"),
    "first_counts": _("Your first answer counts."),
    "solved": _("Solved!"),
    "missed": _("Not the best"),
    "come_back": _("There is a new puzzle at midnight UTC."),
    "streak": _("Your streak"),
    "one_day": _("1 day"),
    "days": _("{count} days"),
    "solvers": _("Solved today"),
    "share": _("{solved} of {attempts}"),
    "nobody_yet": _("Be the first"),
    "not_sent": _("Your answer did not reach the server. Try again."),
}

CHESS = (
    game_phrases.GAME
    | _BOTH
    | {
        "game_over": _("The puzzle is over."),
        "find_white": _("Find White's best move"),
        "find_black": _("Find Black's best move"),
        "go_on": _("Right. Keep going"),
        "instead": _("You played {played}. The move was {best}."),
        "own_rating": _("Your rating"),
        "own_solved": _("You have solved"),
        "rated": _("This puzzle is rated {rating}."),
        "met_before": _("You had met it before, so your rating stays."),
    }
)

BACKGAMMON = (
    PRESENCE
    | match_phrases.MATCH
    | _BOTH
    | {
        "find_play": _("Find the best play of {dice}"),
        "leads_by": _("{best} is ahead by {lead} in equity."),
        "instead": _("{played} loses {loss} in equity. The play was {best}."),
        "best": _("best"),
        "yours": _("yours"),
        "chosen_by": _("Chosen by {count}."),
        "loses": _("It loses {loss}."),
        "is_best": _("It is the best."),
    }
)
