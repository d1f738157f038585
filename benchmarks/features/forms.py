"""Every form that changes something, for players, organisers, teachers and admins."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.models import Classroom, Pupil, User
from benchmarks.features import files
from benchmarks.features.history import ADMIN, EVENT, MEMBER, TEACHER, TERMS
from benchmarks.features.meter import Meter
from benchmarks.features.pages import RUNS, VISITOR, client_of
from games.live import starts
from games.live.cards import people
from games.live.pulse import read_play_time
from games.models import Bank, Board, Game, Report
from games.models.game import new_game_id
from games.puzzles import daily, training
from tests.support.client import PASSWORD
from tests.support.stored_matches import make_match

USERS, PUPILS = "/admin/accounts/user/", "/teach/accounts/pupil/"
GAMES, REPORTS = "/admin/games/game/", "/admin/games/report/"
A_DAY = {"length_count": 1, "length_unit": "days"}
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


class Forms:
    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        members = User.objects.filter(is_guest=False, pupil=None, name__startswith="user")
        self.others: Iterator[User] = iter(list(members.order_by("pk")[:100]))

    def post(self, feature: str, who: str | Client, path: str, data: Any = None, **how: Any) -> Any:
        """Most forms redirect once they have done their work. Others give a `status`."""
        client, status = client_of(who) if isinstance(who, str) else who, how.pop("status", 302)
        with self.meter(feature):
            response = client.post(path, data, **how)
        notes = messages.get_messages(response.wsgi_request)
        refusals = [str(note) for note in notes if note.level >= messages.WARNING]
        if response.status_code != status or refusals:
            raise SystemExit(f"{feature} answered {response.status_code}. {refusals}")
        return response

    def accounts(self, run: int) -> None:
        name, client = f"newcomer{run}", client_of(VISITOR)
        new = {"password1": PASSWORD, "password2": PASSWORD}
        hashing = "Forms that hash a password"
        self.post(f"{hashing}: sign up", VISITOR, "/accounts/signup/", {"username": name, **new})
        form = {"username": name, "password": PASSWORD}
        self.post(f"{hashing}: sign in", client, "/accounts/login/", form)
        form = {"old_password": PASSWORD} | {f"new_{key}": f"{PASSWORD}!" for key in new}
        self.post(f"{hashing}: change it", client, "/accounts/password/", form)
        self.post(f"{hashing}: add a user", ADMIN, f"{USERS}add/", {"username": name + "b", **new})
        form = {"password": PASSWORD, "confirm": "delete my account"}
        self.post("Erasing: one's own account", next(self.others).name, "/accounts/delete/", form)

    def players(self, run: int) -> None:
        def post(name: str, path: str, data: Any = None, who: str = MEMBER, **how: Any) -> None:
            self.post(f"Players' forms: {name}", who, path, data, **how)

        other = next(self.others)
        post("be a guest", "/accounts/guest/", {"name": f"passer{run}"}, VISITOR)
        post("make a token", "/accounts/tokens/", {"label": "Phone"}, status=200)
        post("fetch one's key", "/accounts/key/", status=200)
        for verb in ("block", "unblock"):
            post(verb, f"/accounts/blocks/{other.pk}/{verb}/")
        post("report", f"/report/{other.pk}/", {"category": "abuse"})
        game = Game.objects.filter(seats__user__name_key=MEMBER, kind="chess", review=None)[0]
        post("ask for a review", f"/games/{game.pk}/review", status=200)
        post("sign out", "/accounts/logout/")

        answer = partial(post, who=other.name, content_type="application/json", status=200)
        day = daily.today()
        chess, gammon = (
            daily.show(daily.choose(kind, day), None).puzzle
            for kind in (Bank.CHESS, Bank.BACKGAMMON)
        )
        answer("chess puzzle", "/puzzles/", {"date": day, "played": files.any_move(chess.fen)})
        answer("backgammon puzzle", "/puzzles/backgammon/", files.any_play(day, gammon))
        sheet = training.show(other.pk)
        given = {"id": sheet.puzzle.id, "played": files.any_move(sheet.puzzle.fen)}
        answer("trainer", "/puzzles/trainer/", given)

    def imports(self) -> None:
        form: dict[str, Any] = {"text": files.pgn(1)}
        self.post("Players' forms: import a game", MEMBER, "/games/import/", form)
        form = {"text": files.pgn(files.GAMES)}
        self.post(f"Importing {files.GAMES} games by page", MEMBER, "/games/import/", form)
        form = {"file": SimpleUploadedFile("event.trf", files.report().encode())}
        self.post("Importing a tournament of 100 by page", ADMIN, "/tournaments/import/", form)

    def tournaments(self) -> None:
        def post(name: str, path: str, data: Any = None, who: str = ADMIN) -> Any:
            return self.post(f"Tournaments' forms: {name}", who, path, data)

        event, player = post("create", "/tournaments/new/", NEW_EVENT).url, next(self.others).name
        post("settings", f"{event}/settings", NEW_EVENT | {"rounds": 4})
        post("join", f"{event}/do/join", who=player)
        post("take a bye", f"{event}/do/take_bye", {"round": 2}, player)
        post("withdraw", f"{event}/do/withdraw", who=player)
        post("add an account", f"{event}/do/add_account", {"name": MEMBER})
        post("add a name", f"{event}/do/add_name", {"name": "Visitor"})
        post("cancel", f"{event}/do/cancel")
        board = Board.objects.filter(tournament=EVENT).order_by("-pk")[0]
        form = {"board": board.pk, "result": "0-1" if board.result == "1-0" else "1-0"}
        post("correct a result", f"/tournaments/{EVENT}/do/set_result", form)

    def teaching(self, run: int) -> None:
        def post(name: str, path: str, data: Any, **how: Any) -> Any:
            return self.post(f"Teachers' forms: {name}", TEACHER, path, data, **how)

        post("make a class", "/teach/accounts/classroom/add/", {"name": f"Form {run}"})
        room = Classroom.objects.get(name=f"Form {run}")
        path = f"/teach/accounts/classroom/{room.pk}/"
        post("change a class", f"{path}change/", {"name": room.name, "chat": "on"})
        page = post("check a roster", f"{path}add-pupils/", {"text": files.roster(run)}, status=200)
        name = f"Enrolling {files.PUPILS} pupils, with a password each"
        form = {"checked": page.context_data["checked"]}
        self.post(name, TEACHER, f"{path}add-pupils/", form, status=200)
        pupil = Pupil.objects.filter(classroom__name="Class 1")[0].pk
        post("move a pupil", PUPILS, action("move", pupil, classroom=room.pk))
        page = client_of(TEACHER).post(PUPILS, {"action": "reset", "_selected_action": pupil})
        form = action("reset", pupil, **vars(page)["context_data"]["form"].initial)
        self.post("Forms that hash a password: a new card", TEACHER, PUPILS, form, status=200)
        self.post("Erasing: a pupil", TEACHER, PUPILS, action("remove", pupil))

    def moderating(self, run: int) -> None:
        def post(name: str, path: str, data: Any) -> None:
            self.post(f"The admin's actions: {name}", ADMIN, path, data)

        one, other = next(self.others), next(self.others)
        for name in ("warn", "kick", "mute", "lift_mute", "ban", "lift_ban"):
            post(name, USERS, action(name, one.pk, reason="Be kind", **A_DAY))
        offer = starts.Offer("chess", TERMS, rated=True)
        for name, result in {"abort": "*", "adjudicate": "1-0"}.items():
            pair = list(people([one.pk, other.pk]).values())
            game = starts.start(new_game_id(), offer, pair, read_play_time())
            post(f"{name} a game", GAMES, action("end", game.id, result=result))
            match = make_match(one, other, events=20, match_length=5, rated=True)
            post(f"{name} a match", GAMES, action("end", match.pk, result=result))
        report = Report.objects.filter(resolved_at=None)[0]
        post("resolve a report", REPORTS, action("resolve", report.pk))
        post("announce", "/admin/accounts/announcement/add/", {"text": "Pizza", "hours": 1})
        policy = {"site_name": f"Club {run}", "registration": "open", "guests": "on", "chat": "on"}
        post("change the policy", "/admin/accounts/policy/1/change/", policy)
        self.post("Refunding a cheat's opponents", ADMIN, USERS, action("refund", one.pk))
        self.post("Erasing: a member", ADMIN, f"{USERS}{one.pk}/delete/", {"post": "yes"})


def action(name: str, pk: object, **answers: object) -> dict[str, object]:
    return {"action": name, "_selected_action": pk, "answered": "yes", **answers}


def measure(meter: Meter) -> None:
    forms = Forms(meter)
    for run in range(RUNS):
        forms.accounts(run)
        forms.players(run)
        forms.tournaments()
        forms.teaching(run)
        forms.moderating(run)
    forms.imports()
