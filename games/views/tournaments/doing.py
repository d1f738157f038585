"""The buttons on a tournament's page. Each reads its form, calls an action and says what it did."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.models import User
from games.models import Board, Entrant, Tournament
from games.rules.game import Refusal
from games.rules.tournaments.sheet import Bye, Result
from games.tournaments import byes, entries, organising, results, rounds
from games.tournaments.changes import require_arbiter
from games.views.tournaments.sight import Sight
from games.views.tournaments.wording import BYES, RESULTS

# What an arbiter may type after a board's number.
SHORTHAND = {
    **dict.fromkeys(["1", "1-0", "1:0"], Result.WHITE_WINS),
    **dict.fromkeys(["5", "=", "½", "½-½", "1/2", "1/2-1/2", "0.5", ".5"], Result.DRAW),
    **dict.fromkeys(["0", "0-1", "0:1"], Result.BLACK_WINS),
    **{forfeit.value: forfeit for forfeit in Result if not forfeit.played},
}
_SLIP = re.compile(r"\s*([0-9]{1,4})[\s,]+(\S+)\s*")

Row = TypeVar("Row", Board, Entrant)


@dataclass(frozen=True)
class Order:
    """What was posted."""

    sight: Sight
    data: QueryDict

    @property
    def tournament(self) -> Tournament:
        return self.sight.tournament

    @property
    def user(self) -> User:
        return cast(User, self.sight.request.user)

    def text(self, field: str) -> str:
        return cast(str, self._clean(forms.CharField(required=False), field))

    def number(self, field: str) -> int:
        """0 if it was left empty."""
        return cast(int, self._clean(forms.IntegerField(required=False), field) or 0)

    def board(self) -> Board:
        found = self.tournament.boards.filter(pk=self.number("board")).first()
        return _required(found, _("There is no such board."))

    def entrant(self) -> Entrant:
        """The one named, or else their own entry."""
        entrants = self.tournament.entrants
        if pk := self.number("entrant"):
            return _required(entrants.filter(pk=pk).first(), _("That player has left."))
        return _required(entrants.filter(user=self.user).first(), _("You have not joined."))

    def _clean(self, parser: forms.Field, field: str) -> object:
        try:
            return parser.clean(self.data.get(field))
        except ValidationError as error:
            raise Refusal(" ".join(error.messages)) from None


def join(order: Order) -> str:
    entries.join(order.tournament, order.user)
    return _("You are in.")


def withdraw(order: Order) -> str:
    entrant = order.entrant()
    entries.withdraw(entrant, by=order.user)
    words = _("%s is taking a break.") if order.tournament.is_arena else _("%s has withdrawn.")
    return words % order.sight.name(entrant)


def take_bye(order: Order) -> str:
    entrant, round_, worth = order.entrant(), order.number("round"), order.text("bye")
    given = byes.take(entrant, round_, by=order.user, bye=_BYES_GIVEN.get(worth))
    blanks = {"name": order.sight.name(entrant), "round": round_, "bye": BYES[given]}
    return _("%(name)s sits out round %(round)d. %(bye)s.") % blanks


def cancel_bye(order: Order) -> str:
    entrant, round_ = order.entrant(), order.number("round")
    byes.cancel(entrant, round_, by=order.user)
    return _("%(name)s plays in round %(round)d.") % {
        "name": order.sight.name(entrant),
        "round": round_,
    }


def start_round(order: Order) -> str:
    number = order.number("round") or order.tournament.round + 1
    rounds.start_round(order.tournament, by=order.user, number=number)
    return (
        _("The arena is open.") if order.tournament.is_arena else _("Round %d is paired.") % number
    )


def add_name(order: Order) -> str:
    name, rating = order.text("name"), order.number("rating")
    return _("%s is in.") % entries.add_name(order.tournament, name, rating=rating, by=order.user)


def add_account(order: Order) -> str:
    return _("%s is in.") % entries.add_account(order.tournament, order.text("name"), by=order.user)


def add_class(order: Order) -> str:
    count = entries.add_class(order.tournament, by=order.user)
    return ngettext("%d pupil was added.", "%d pupils were added.", count) % count


def rename(order: Order) -> str:
    renamed = entries.rename(order.entrant(), order.text("name"), by=order.user)
    return _("The name is now %s.") % renamed


def remove(order: Order) -> str:
    entrant = order.entrant()
    entries.remove(entrant, by=order.user)
    return _("%s was removed.") % order.sight.name(entrant)


def bring_back(order: Order) -> str:
    entrant = order.entrant()
    entries.bring_back(entrant, by=order.user)
    return _("%s may play again.") % order.sight.name(entrant)


def set_result(order: Order) -> str:
    return _give_result(order, order.board(), order.text("result"))


def type_result(order: Order) -> str:
    """From a slip of paper. A mistyped number must neither overwrite a result nor end a game."""
    require_arbiter(order.tournament, order.user)
    slip = _SLIP.fullmatch(order.text("slip"))
    if slip is None or slip[2] not in SHORTHAND:
        raise Refusal(
            _("Type the board's number, a space, and 1 for White, 0 for Black or = for a draw.")
        )
    number = int(slip[1])
    boards = order.tournament.boards.filter(round=order.tournament.round, black__isnull=False)
    board = _required(
        boards.filter(number=number).first(), _("This round has no board %d.") % number
    )
    if board.result:
        raise Refusal(_("Board %d has a result already. Correct it in the pairings.") % number)
    if not board.over_the_board:
        raise Refusal(_("Board %d is played on the site. Decide it in the pairings.") % number)
    return _give_result(order, board, SHORTHAND[slip[2]])


def replay(order: Order) -> str:
    board = order.board()
    results.replay(board, by=order.user)
    return _("Board %d is to be played again.") % board.number


def move_board(order: Order) -> str:
    board, over_the_board = order.board(), order.text("to") == "board"
    results.set_over_the_board(board, over_the_board, by=order.user)
    words = (
        _("Board %d is played over the board.")
        if over_the_board
        else _("Board %d is played on the site.")
    )
    return words % board.number


def finish(order: Order) -> str:
    organising.finish(order.tournament, by=order.user)
    return _("The tournament is finished.")


def cancel(order: Order) -> str:
    organising.cancel(order.tournament, by=order.user)
    return _("The tournament is cancelled.")


_BYES_GIVEN = {bye.value: bye for bye in Bye}
ACTIONS: dict[str, Callable[[Order], str]] = {
    action.__name__: action
    for action in (
        *(join, withdraw, take_bye, cancel_bye),
        *(add_name, add_account, add_class, rename, remove, bring_back),
        *(start_round, set_result, type_result, replay, move_board, finish, cancel),
    )
}


@require_POST
@login_required
def act(request: HttpRequest, tournament_id: str, action: str) -> HttpResponse:
    """A page's script gets the words as JSON, and a plain form gets them on the page."""
    if action not in ACTIONS:
        raise Http404
    sight = Sight.of(request, tournament_id)
    try:
        done, words = True, ACTIONS[action](Order(sight, request.POST))
    except Refusal as refusal:
        done, words = False, str(refusal)
    if not request.accepts("text/html"):
        return JsonResponse({"done": done, "words": words})
    messages.add_message(request, messages.SUCCESS if done else messages.ERROR, words)
    return redirect(sight.tournament)


def _give_result(order: Order, board: Board, result: str) -> str:
    results.set_result(board, result, by=order.user, pgn=order.text("pgn"))
    assert board.black
    return _("Board %(number)d: %(white)s %(result)s %(black)s") % {
        "number": board.number,
        "white": order.sight.name(board.white),
        "result": RESULTS[result],
        "black": order.sight.name(board.black),
    }


def _required(row: Row | None, otherwise: str) -> Row:
    if row is None:
        raise Refusal(otherwise)
    return row
