"""A backgammon match's events in players' words. Links, salts and signatures stay out of it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.backgammon import events, mat
from games.rules.backgammon.match import Match
from games.rules.game import Event, other


def describe(event: Event, before: Match, after: Match) -> str | None:
    """None for what is not worth a line. A roll is given with its play."""
    match event:
        case events.NewGame(game=number):
            score = "{}-{}".format(*after.score)
            return _("game %(number)d begins, at %(score)s") % {"number": number, "score": score}
        case events.Play(seat=seat, hops=hops) if before.game and before.game.dice:
            dice = "{}{}".format(*sorted(before.game.dice, reverse=True))
            moves = mat.moves(hops, before.game.pos[other(seat)], bar="bar", off="off")
            return f"{dice}: {' '.join(moves) or _('cannot move')}{_result(after)}"
        case events.Double() if after.game:
            return _("doubled to %d") % (after.game.pending_cube or 0)
        case events.Take():
            return _("took")
        case events.Pass():
            return _("passed") + _result(after)
        case events.Beaver():
            return _("beavered")
        case events.Resign(level=level):
            levels = (_("a single game"), _("a gammon"), _("a backgammon"))
            return _("offered to resign %s") % levels[level - 1]
        case events.ResignAccept():
            return _("accepted the resignation") + _result(after)
        case events.ResignDecline():
            return _("declined the resignation")
        case events.Forfeit(reason=reason):
            return _("lost the match: %s") % reason
    return None


def _result(match: Match) -> str:
    if not (match.game and match.game.result):
        return ""
    points = match.game.result.points
    text = ngettext("; the game ends, for %d point", "; the game ends, for %d points", points)
    return text % points
