"""The words of a review: those that its scripts show, and the names of its figures."""

from django.utils.translation import gettext_lazy as _

_BOTH = {
    "review_sign_in": _("Sign in to ask for a review."),
    "review_unreachable": _("The request did not get through. Reload the page, and try again."),
    "review_reconnecting": _("Reconnecting…"),
    "review_ready": _("The review is ready."),
    "review_start": _("The start"),
    "review_inaccuracy": _("Inaccuracy"),
    "review_mistake": _("Mistake"),
    "review_blunder": _("Blunder"),
    "review_showing_better": _("The board shows the better move."),
    "review_showing_played": _("The board shows the move that was played."),
}
CHESS = _BOTH | {
    "review_engine": _("{engine}, depth {depth}"),
    "review_better": _("{move} was better."),
    "review_score": _("Evaluation {score}."),
    "review_checkmate": _("Checkmate."),
    "review_white_mates": _("White can force mate."),
    "review_black_mates": _("Black can force mate."),
    "review_white_mates_in": _("White mates in {moves}."),
    "review_black_mates_in": _("Black mates in {moves}."),
}
MATCH = _BOTH | {
    "review_engine": _("{engine}, {depth} plies"),
    "review_better_play": _("{play} was better ({equity})."),
    "review_play_lost": _("Play {equity}."),
    "review_cube_lost": _("Cube {equity}."),
    "review_should_double": _("Missed double ({equity})."),
    "review_should_roll": _("Not a double ({equity})."),
    "review_should_take": _("A take was better ({equity})."),
    "review_should_pass": _("A pass was better ({equity})."),
    "review_should_beaver": _("A beaver was better ({equity})."),
    "review_luck": _("Luck {luck}."),
    "review_chance": _("Wins {percent}."),
}

# A figure's key in the report, its name, and whether it counts a grade. The first is the headline.
_GRADES = [
    ("inaccuracy", _("Inaccuracies"), True),
    ("mistake", _("Mistakes"), True),
    ("blunder", _("Blunders"), True),
]
CHESS_FIGURES = {
    "figures": [("accuracy", _("Accuracy"), False), *_GRADES],
    "figures_help": _(
        "A move is judged by how much of the chance to win it gave away. "
        "Evaluations are in pawns, from White's side."
    ),
}
MATCH_FIGURES = {
    "figures": [
        ("error_rate", _("Error rate"), False),
        ("decisions", _("Decisions"), False),
        *_GRADES,
        ("lost_in_plays", _("Lost in plays"), False),
        ("lost_with_cube", _("Lost with the cube"), False),
        ("luck", _("Luck"), False),
    ],
    "figures_help": _(
        "Losses and luck are in equity, where 1 is a game at the cube's value. The error rate is "
        "the thousandths lost for each decision, so lower is better. “Wins” is the mover's chance "
        "of the match."
    ),
}
