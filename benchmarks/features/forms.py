"""Every form that changes something, for players, teachers and admins."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from accounts.models import Announcement, Classroom, FirstAdminLink, Note, Pupil, Token, User
from benchmarks.features import files
from benchmarks.features.history import ADMIN, CLASS_SIZE, MEMBER, TEACHER, TERMS
from benchmarks.features.meter import Meter
from benchmarks.features.pages import RUNS, VISITOR, client_of
from games.live import starts
from games.live.cards import people
from games.live.pulse import read_play_time
from games.models import Bank, Game, Invite, Report
from games.models.game import new_game_id
from games.puzzles import daily, training
from tests.support.client import PASSWORD
from tests.support.stored_matches import make_match

USERS, PUPILS = "/admin/accounts/user/", "/teach/accounts/pupil/"
GAMES, REPORTS = "/admin/games/game/", "/admin/games/report/"
ANNOUNCEMENTS = "/admin/accounts/announcement/"
APPOINTMENTS = [
    *("appoint", "dismiss", "make_teacher", "dismiss_teacher"),
    *("make_organiser", "dismiss_organiser"),
]
A_DAY = {"length_count": 1, "length_unit": "days"}
HASHING = "Forms that hash a password"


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
        self.post(f"{HASHING}: sign up", VISITOR, "/accounts/signup/", {"username": name, **new})
        form = {"username": name, "password": PASSWORD}
        self.post(f"{HASHING}: sign in", client, "/accounts/login/", form)
        form = {"old_password": PASSWORD} | {f"new_{key}": f"{PASSWORD}!" for key in new}
        self.post(f"{HASHING}: change it", client, "/accounts/password/", form)
        self.post(f"{HASHING}: add a user", ADMIN, f"{USERS}add/", {"username": name + "b", **new})
        User.objects.filter(is_superuser=True).update(is_superuser=False)
        path, form = f"/setup/{FirstAdminLink.issue()}/", {"username": name + "c", **new}
        self.post(f"{HASHING}: make the first admin", VISITOR, path, form)
        User.objects.filter(name_key=ADMIN).update(is_superuser=True)
        form = {"password": PASSWORD, "confirm": "delete my account"}
        self.post("Erasing: one's own account", next(self.others).name, "/accounts/delete/", form)

    def players(self, run: int) -> None:
        def post(name: str, path: str, data: Any = None, who: str = MEMBER, **how: Any) -> None:
            self.post(f"Players' forms: {name}", who, path, data, **how)

        other = next(self.others)
        post("be a guest", "/accounts/guest/", {"name": f"passer{run}"}, VISITOR)
        post("make a token", "/accounts/tokens/", {"label": "Phone"}, status=200)
        token = Token.objects.filter(user__name_key=MEMBER).latest("pk")
        post("revoke a token", f"/accounts/tokens/{token.pk}/revoke/")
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
        name = f"New passwords for a class of {files.PUPILS}"
        self._reset(name, "/teach/accounts/classroom/", room.pk)
        pupil = Pupil.objects.filter(classroom__name="Class 1")[0].pk
        post("move a pupil", PUPILS, action("move", pupil, classroom=room.pk))
        self._reset(f"{HASHING}: a new card", PUPILS, pupil)
        self.post("Erasing: a pupil", TEACHER, PUPILS, action("remove", pupil))
        pupils = User.objects.filter(pupil__classroom__name=f"Class {4 + run}")
        pupils.update(last_login=timezone.now())  # so that they may have sessions
        form = action("remove", list(pupils.values_list("pk", flat=True)))
        self.post(f"Erasing a class of {CLASS_SIZE}", ADMIN, "/admin/accounts/pupil/", form)

    def _reset(self, feature: str, path: str, pk: int) -> None:
        page = client_of(TEACHER).post(path, {"action": "reset", "_selected_action": pk})
        form = action("reset", pk, **vars(page)["context_data"]["form"].initial)
        self.post(feature, TEACHER, path, form, status=200)

    def moderating(self, run: int) -> None:
        def post(name: str, path: str, data: Any) -> None:
            self.post(f"The admin's actions: {name}", ADMIN, path, data)

        one, other = next(self.others), next(self.others)
        for name in ("warn", "kick", "mute", "lift_mute", "ban", "lift_ban"):
            post(name, USERS, action(name, one.pk, reason="Be kind", **A_DAY))
        for name in APPOINTMENTS:
            post(name, USERS, action(name, other.pk))
        path = f"/notes/{Note.objects.filter(user=one)[0].pk}/dismiss/"
        self.post("Players' forms: dismiss a warning", one.name, path, status=204)
        invite = Invite.objects.create(inviter=one, kind="chess", terms=TERMS, expires_ms=2**60)
        post("withdraw an invite", "/admin/games/invite/", action("withdraw", invite.pk))
        offer = starts.Offer("chess", TERMS, rated=True)
        for name, result in {"abort": "*", "adjudicate": "1-0"}.items():
            pair = list(people([one.pk, other.pk]).values())
            game = starts.start(new_game_id(), offer, pair, read_play_time())
            post(f"{name} a game", GAMES, action("end", game.id, result=result))
            match = make_match(one, other, events=20, match_length=5, rated=True)
            post(f"{name} a match", GAMES, action("end", match.pk, result=result))
        report = Report.objects.filter(resolved_at=None)[0]
        post("resolve a report", REPORTS, action("resolve", report.pk))
        post("announce", f"{ANNOUNCEMENTS}add/", {"text": "Pizza", "hours": 1})
        post("take down", ANNOUNCEMENTS, action("take_down", Announcement.objects.latest("pk").pk))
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
        forms.teaching(run)
        forms.moderating(run)
    forms.imports()
