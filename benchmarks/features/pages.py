"""Every page, list and export, through Django's whole stack of middleware."""

import re
from collections.abc import Iterator

from asgiref.sync import async_to_sync
from django.contrib import admin
from django.core.cache import cache
from django.http import StreamingHttpResponse
from django.test import Client
from django.urls import reverse

from accounts.models import Classroom, User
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
    /games/own/
"""
PAGES = {
    VISITOR: f"""{FOR_ALL}
        /backgammon/fair-dice/  /backgammon/check/  /accounts/login/  /accounts/signup/
        /games/{{game}}/review  /games/{{match}}/events  /tournaments/{{event}}?show=pairings
        /tournaments/{{event}}?show=crosstable  /tournaments/{{event}}/projector
        /tournaments/{{event}}/sheet
    """,
    MEMBER: f"""{FOR_ALL}
        /accounts/  /accounts/tokens/  /accounts/blocks/  /accounts/password/  /accounts/delete/
        /games/import/  /games/?source=mine  /report/{{teacher}}/
    """,
    PUPIL: f"{FOR_ALL} /players/pupil",
    TEACHER: "/tournaments/new/ /teach/accounts/pupil/?class={classroom}",
    ADMIN: """
        /admin/  /admin/accounts/user/?q=user12  /admin/accounts/user/{member}/change/
        /admin/games/game/?q=member  /admin/games/game/{game}/change/
        /admin/games/game/{match}/change/  /admin/accounts/classroom/{classroom}/change/
        /admin/games/game/?live=1  /admin/games/game/?kind=backgammon  /admin/games/game/?p=90
        /admin/accounts/user/?online=1  /admin/accounts/user/?o=2  /admin/games/report/?open=1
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
        "event": EVENT,
        "member": member.pk,
        "teacher": teacher.pk,
        "classroom": Classroom.objects.order_by("pk")[0].pk,
    }
    lists = {TEACHER: _lists(teaching), ADMIN: _lists(admin.site)}
    for who, paths in PAGES.items():
        client = client_of(who)
        for path in [*paths.split(), *lists.get(who, ())]:
            for _run in range(RUNS):
                cache.clear()
                with meter(f"{_group(path)}: `{path}`, {who}"):
                    _get(client, path.format(**names))
    client = client_of(MEMBER)
    for path in EXPORTS.split():
        for _run in range(RUNS):
            with meter(f"{_group(path)}: `{path}`"):
                _get(client, path.format(**names))


def _group(path: str) -> str:
    return next(group for pattern, group in GROUPS.items() if re.match(pattern, path))


def _lists(site: admin.AdminSite) -> Iterator[str]:
    for model in site._registry:
        yield reverse(f"{site.name}:{model._meta.app_label}_{model._meta.model_name}_changelist")


def client_of(who: str) -> Client:
    client = Client(headers={"host": "localhost"})
    client.handler.load_middleware()  # a server does so once, and not within a request
    if who != VISITOR:
        client.force_login(User.objects.get(name_key=who))
    return client


def _get(client: Client, path: str) -> None:
    response = client.get(path, follow=True)
    if response.status_code != 200:
        raise SystemExit(f"{path} answered {response.status_code}.")
    if isinstance(response, StreamingHttpResponse):
        async_to_sync(_read_out)(response)


async def _read_out(response: StreamingHttpResponse) -> None:
    async for _chunk in response:
        pass
