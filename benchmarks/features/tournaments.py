"""Every form and button of a tournament."""

from typing import Any

from accounts.models import Classroom
from benchmarks.features import files
from benchmarks.features.forms import Forms, action
from benchmarks.features.history import ADMIN, EVENT, MEMBER, TEACHER
from benchmarks.features.meter import Meter
from benchmarks.features.pages import RUNS
from games.models import Board, Entrant

GROUP = "Tournaments' forms"
NEW_EVENT = {
    "name": "Open",
    "system": "swiss",
    "rounds": 5,
    "half_point_byes": 1,
    "pace": "hand",
    "audience": "anyone",
    "over_the_board": "on",
    "no_show_minutes": 2,
}
ON_THE_SITE = {"over_the_board": "", "clock_minutes": 5, "increment_s": 0}


class Events(Forms):
    def create(self, who: str, **changes: Any) -> str:
        """Gives its id."""
        made = self.post(f"{GROUP}: create", who, "/tournaments/new/", NEW_EVENT | changes)
        return str(made.url).rpartition("/")[2]

    def do(self, event: str, button: str, who: str = ADMIN, **data: Any) -> None:
        self.post(f"{GROUP}: {button}", who, f"/tournaments/{event}/do/{button}", data)

    def entering(self) -> None:
        event, player = self.create(ADMIN), next(self.others).name
        form = NEW_EVENT | {"rounds": 4}
        self.post(f"{GROUP}: settings", ADMIN, f"/tournaments/{event}/settings", form)
        self.do(event, "join", player)
        for button in ("take_bye", "cancel_bye"):
            self.do(event, button, player, round=2)
        self.do(event, "withdraw", player)
        self.do(event, "add_account", name=MEMBER)
        self.do(event, "add_name", name="Visitor")
        visitor = Entrant.objects.get(tournament=event, user=None)
        self.do(event, "rename", entrant=visitor.pk, name="Caller")
        self.do(event, "cancel")
        form = action("cancel", self.create(ADMIN))
        self.post("The admin's actions: cancel an event", ADMIN, "/admin/games/tournament/", form)

    def of_a_class(self) -> None:
        """A Swiss is paired in another process, whose time `benchmarks.pairing` gives."""
        room = Classroom.objects.get(name="Class 2").pk
        event = self.create(TEACHER, audience="class", classroom=room, **ON_THE_SITE)
        self.do(event, "add_class", TEACHER)
        self.do(event, "start_round", TEACHER)
        for board in Board.objects.filter(tournament=event, black__isnull=False):
            self.do(event, "move_board", TEACHER, board=board.pk, to="board")
            self.do(event, "type_result", TEACHER, slip=f"{board.number} =")
        self.do(event, "finish", TEACHER)

    def correcting(self) -> None:
        board = Board.objects.filter(tournament=EVENT).order_by("-pk")[0]
        self.do(EVENT, "replay", board=board.pk)
        for result in ("0-1", "1-0"):
            self.do(EVENT, "set_result", board=board.pk, result=result)
        form = {"board": board.pk, "result": "1-0", "pgn": files.pgn(1)}
        self.post(f"{GROUP}: type moves in", ADMIN, f"/tournaments/{EVENT}/do/set_result", form)
        for button in ("remove", "bring_back"):
            self.do(EVENT, button, entrant=board.white_id)


def measure(meter: Meter) -> None:
    events = Events(meter)
    for _run in range(RUNS):
        events.entering()
        events.of_a_class()
        events.correcting()
