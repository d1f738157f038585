"""Every page, list and export, through Django's whole stack of middleware."""

import re

from asgiref.sync import async_to_sync
from django.contrib import admin
from django.core.cache import cache
from django.http import StreamingHttpResponse
from django.test import Client

from accounts.models import Classroom, User
from benchmarks.features.admin_pages import pages_of
from benchmarks.features.evening import busy_evening
from benchmarks.features.history import ADMIN, EVENT, MEMBER, PUPIL, TEACHER
from benchmarks.features.meter import Meter
from games.admin.classes.site import teaching
from games.models import Game

VISITOR = "visitor"
RUNS = 3

FOR_ALL = """
    /  /backgammon/  /backgammon/matches/  /puzzles/  /puzzles/backgammon/  /puzzles/trainer/
    /games/  /games/?kind=backgammon  /games/?speed=bullet  /games/?result=drawn
    /games/?source=imported  /games/?player=member  /games/?player=nobody  /games/{game}
    /games/{match}  /players/member  /leaderboard/  /tournaments/  /tournaments/{event}
    /games/own/  /games/{live}  /backgammon/link/?id={seek}
"""
PAGES = {
    VISITOR: f"""{FOR_ALL}
        /backgammon/fair-dice/  /backgammon/check/  /accounts/login/  /accounts/signup/
        /games/{{game}}/review  /games/{{match}}/events  /tournaments/{{event}}?show=pairings
        /tournaments/{{event}}?show=crosstable  /tournaments/{{event}}/projector
        /tournaments/{{event}}/sheet  /tournaments/{{event}}/projector/news
        /tournaments/{{event}}/news  /tournaments/{{event}}?show=log  /play/{{seek}}
        /accounts/guest/  /accounts/deleted/  /games/?result=none  /games/?result=black
        /games/?player=member&opponent=teacher  /games/?player=member&result=won
        /games/?player=member&speed=bullet  /games/?until=2000-01-01
        /games/?before={{older}}  /games/?player=member&kind=chess&before={{older}}
    """,
    MEMBER: f"""{FOR_ALL}
        /accounts/  /accounts/tokens/  /accounts/blocks/  /accounts/password/  /accounts/delete/
        /games/import/  /games/?source=mine  /report/{{teacher}}/
    """,
    PUPIL: f"{FOR_ALL} /players/pupil",
    TEACHER: """
        /tournaments/new/  /teach/accounts/pupil/{pupil}/change/
        /teach/accounts/classroom/{classroom}/add-pupils/
    """,
    ADMIN: """
        /admin/  /admin/accounts/user/{member}/change/
        /admin/games/game/?q=member  /admin/games/game/{game}/change/
        /admin/games/game/{match}/change/  /admin/accounts/classroom/{classroom}/change/
        /admin/accounts/user/add/  /admin/accounts/user/{member}/delete/  /admin/jsi18n/
        /admin/accounts/user/{member}/password/  /admin/auth/group/add/  /tournaments/import/
        /admin/accounts/classroom/teachers/  /tournaments/{event}  /tournaments/{event}?show=players
        /tournaments/{event}/settings
    """,
}
GROUPS = {
    r"/(admin|teach)/": "The admin's and teachers' pages",
    r"/players/.*pgn|/accounts/download": "All of a busy member's games or data",
    r".*\.": "One game or tournament as a file",
    r"/games/\{": "A game's or a match's page",
    r"/games/(\?|$)": "The archive's searches",
    r"/players/": "A profile",
    r"/leaderboard/": "The leaderboard",
    r"/tournaments/": "Tournaments' pages",
    r"/": "Lobbies, puzzles and account pages",
}
EXPORTS = """
    /games/{game}.pgn  /games/{match}.json  /games/{match}.mat  /tournaments/{event}.trf
    /tournaments/{event}.pgn  /players/member/games.pgn  /accounts/download/
"""


def measure(meter: Meter) -> None:
    member, teacher = (User.objects.get(name_key=name) for name in (MEMBER, TEACHER))
    originals = Game.objects.filter(seats__user=teacher)
    names = {
        "game": originals.filter(kind="chess")[0].pk,
        "match": originals.filter(kind="backgammon")[0].pk,
        "older": Game.objects.filter(seats__user=member).order_by("started_at")[90].pk,
        "event": EVENT,
        "member": member.pk,
        "teacher": teacher.pk,
        "pupil": User.objects.get(name_key=PUPIL).pk,
        "classroom": Classroom.objects.order_by("pk")[0].pk,
    }
    sites = {TEACHER: teaching, ADMIN: admin.site}
    with busy_evening() as happening:
        for who, paths in PAGES.items():
            client = client_of(who)
            found = pages_of(sites[who], client) if who in sites else {}
            written = {path: path.format(**names, **happening) for path in paths.split()}
            for name, path in (written | found).items():
                for _run in range(RUNS):
                    cache.clear()
                    with meter(f"{_group(name)}: `{name}`, {who}"):
                        get(client, path)
    client = client_of(MEMBER)
    for path in EXPORTS.split():
        for _run in range(RUNS):
            with meter(f"{_group(path)}: `{path}`"):
                get(client, path.format(**names))


def _group(path: str) -> str:
    return next(group for pattern, group in GROUPS.items() if re.match(pattern, path))


def client_of(who: str) -> Client:
    client = Client(headers={"host": "localhost"})
    client.handler.load_middleware()  # a server does so once, and not within a request
    if who != VISITOR:
        client.force_login(User.objects.get(name_key=who))
    return client


def get(client: Client, path: str) -> None:
    response = client.get(path, follow=True)
    if response.status_code != 200:
        raise SystemExit(f"{path} answered {response.status_code}.")
    if isinstance(response, StreamingHttpResponse):
        async_to_sync(_read_out)(response)


async def _read_out(response: StreamingHttpResponse) -> None:
    async for _chunk in response:
        pass
