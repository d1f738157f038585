"""Every role against every address outside the admin, on an open site and a members-only one."""

import re
from dataclasses import dataclass, field
from functools import cache
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.models import Group
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from accounts import joining, moderation
from accounts.classes import teachers
from accounts.models import Classroom, Policy, Pupil, Token, User
from games.puzzles import banks
from games.tournaments import entries, rounds
from tests.games.archive.files import imported
from tests.games.tournaments.events import finish_round, make_event
from tests.games.views.visiting import gather, make_link
from tests.support.cast import FOOLS_MATE, make_game
from tests.support.stored_matches import make_match

SITE_NAME = "Rooks & <Pawns>"
REAL_NAME = "Realname Ofapupil"
NO_SUCH = "n0Such1d"
ADMIN_SITES = ("admin/", "teach/")  # tests/games/admin tries every role on these

SIGNED_OUT = {"stranger", "banned"}
NO_ACCOUNT = SIGNED_OUT | {"guest"}
PUPILS = {"pupil", "classmate", "other pupil"}
STAFF = {"moderator", "admin"}
CLASS = {"pupil", "classmate", "teacher"} | STAFF  # those who may see the pupil
EVERYONE = NO_ACCOUNT | PUPILS | CLASS | {"member", "other teacher"}
OUTSIDERS = EVERYONE - CLASS
STAFF_ARBITERS = {"admin"}
EVENT_PAGES = (
    "",
    "/news?show=crosstable",
    "/projector",
    "/projector/news",
    "/sheet",
    ".trf",
    ".pgn",
)

# Answers other than a plain status.
SIGN_IN, MOVED = "sent to sign in", "sent elsewhere"


@dataclass
class Row:
    path: str  # its blanks are filled from the club
    usual: int | str = 200
    unless: dict = field(default_factory=dict)  # the roles that get each other answer
    post: bool = False
    exempt: bool = False  # from members-only viewing
    closed: int | None = None  # what everyone gets instead, while the site is members-only
    like: str = ""  # an address of nothing, which a 404 must be the very same as

    def expected(self, role, members_only):
        if members_only and self.closed:
            return self.closed
        if members_only and role in NO_ACCOUNT and not self.exempt:
            return SIGN_IN
        return next((answer for answer, roles in self.unless.items() if role in roles), self.usual)


def signed_in(path, usual=200, unless=None, **options):
    return Row(path, usual, {SIGN_IN: SIGNED_OUT} | (unless or {}), **options)


def for_accounts(path, usual=200, unless=None, **options):
    return Row(path, usual, {SIGN_IN: NO_ACCOUNT} | (unless or {}), **options)


def pupils(path, usual=200, hidden_from=OUTSIDERS):
    return Row(path, usual, {404: hidden_from}, like=re.sub(r"\{\w+\}", NO_SUCH, path))


ROWS = [
    Row("/"),
    Row("/favicon.ico", MOVED, exempt=True),
    Row("/leaderboard/"),
    Row("/puzzles/"),
    Row("/puzzles/backgammon/"),
    Row("/puzzles/trainer/"),
    Row("/games/"),
    Row("/games/?player={pupil}"),
    Row("/games/?player=Ann&opponent={pupil}"),
    Row("/games/?player=Teacher"),
    Row("/games/?player=Ofapupil&source=imported"),
    Row("/games/?kind=backgammon"),
    Row("/backgammon/"),
    Row("/backgammon/matches/"),
    Row("/backgammon/fair-dice/", exempt=True),
    Row("/backgammon/check/", exempt=True),
    Row("/games/own/", exempt=True),
    Row("/games/import/", unless={SIGN_IN: SIGNED_OUT, 403: {"guest"}}),
    # Members' things.
    Row("/players/Ann"),
    Row("/players/Ann/games.pgn"),
    Row("/players/Teacher"),
    Row("/players/Teacher/games.pgn"),
    Row("/games/{game}"),
    Row("/games/{game}.pgn"),
    Row("/games/{game}/review"),
    Row("/games/{match}"),
    Row("/games/{match}.json"),
    Row("/games/{match}.mat"),
    Row("/games/{match}/events"),
    Row("/backgammon/link/?id={match_link}"),
    Row("/play/{link}", unless={404: PUPILS}),
    Row("/play/{match_link}", MOVED, {404: PUPILS}),
    signed_in("/report/{ann_id}/"),
    signed_in("/accounts/blocks/{ann_id}/block/", MOVED, post=True),
    signed_in("/accounts/blocks/{ann_id}/unblock/", MOVED, post=True),
    # A pupil's things.
    pupils("/players/{pupil}"),
    pupils("/players/{pupil}/games.pgn"),
    pupils("/games/?before={class_game}"),
    pupils("/games/{class_game}"),
    pupils("/games/{class_game}.pgn"),
    pupils("/games/{class_game}/review"),
    pupils("/games/{live_match}/review", 404),
    pupils("/games/{class_game}.json", 404),
    pupils("/games/{lesson}"),
    pupils("/games/{lesson}.pgn"),
    # Its tags could be a message, and this class has no chat.
    pupils("/games/{class_import}", hidden_from=OUTSIDERS | {"classmate"}),
    pupils("/games/{class_import}.pgn", hidden_from=OUTSIDERS | {"classmate"}),
    pupils("/games/{class_match}"),
    pupils("/games/{class_match}.json"),
    pupils("/games/{class_match}.mat"),
    pupils("/games/{class_match}.pgn", 404),
    pupils("/games/{live_match}"),
    pupils("/games/{live_match}.json", 404),
    pupils("/games/{live_match}/events"),
    Row("/backgammon/link/?id={class_match_link}"),
    Row("/backgammon/link/?id={class_match}"),
    pupils("/play/{class_link}"),
    pupils("/play/{class_match_link}", MOVED),
    pupils("/play/{class_game}", MOVED),
    signed_in("/report/{pupil_id}/", unless={404: OUTSIDERS | {"pupil"}}, like="/report/0/"),
    signed_in("/accounts/blocks/{pupil_id}/block/", MOVED, {404: OUTSIDERS | {"pupil"}}, post=True),
    # Tournaments: one for anyone, one by link, and one for the pupil's class.
    Row("/tournaments/"),
    Row("/tournaments/new/", unless={SIGN_IN: SIGNED_OUT, 403: PUPILS | {"guest"}}),
    Row("/tournaments/import/", unless={SIGN_IN: SIGNED_OUT, 403: PUPILS | {"guest"}}),
    *(Row("/tournaments/{event}" + part) for part in EVENT_PAGES),
    Row("/tournaments/{link_event}"),
    signed_in("/tournaments/{event}/settings", 403, {200: STAFF_ARBITERS}),
    signed_in("/tournaments/{event}/do/join", MOVED, post=True),
    *(pupils("/tournaments/{class_event}" + part) for part in EVENT_PAGES),
    signed_in(
        "/tournaments/{class_event}/settings",
        403,
        {404: OUTSIDERS, 200: STAFF_ARBITERS | {"teacher"}},
        like=f"/tournaments/{NO_SUCH}/settings",
    ),
    signed_in(
        "/tournaments/{class_event}/do/join",
        MOVED,
        {404: OUTSIDERS},
        post=True,
        like=f"/tournaments/{NO_SUCH}/do/join",
    ),
    # Coming and going.
    Row("/accounts/signup/", exempt=True),
    Row("/accounts/login/", exempt=True),
    Row("/accounts/guest/", closed=403),
    Row("/accounts/logout/", MOVED, post=True, exempt=True),
    Row("/setup/spent/", 410, exempt=True),
    Row("/accounts/login/link/", unless={403: PUPILS}, exempt=True),
    Row("/accounts/password/reset/", unless={403: PUPILS}, exempt=True),
    Row("/accounts/email/sent/", exempt=True),
    Row("/link/spent/", 410, exempt=True),
    Row("/unsubscribe/forged/", 404, exempt=True),
    Row("/accounts/deleted/", exempt=True),
    # One's own.
    signed_in("/accounts/", exempt=True),
    signed_in("/accounts/download/", exempt=True),
    signed_in("/accounts/delete/", unless={403: PUPILS | {"admin"}}, exempt=True),  # the only one
    signed_in("/accounts/subscribe/", unless={403: PUPILS}),
    Row("/accounts/subscription/", MOVED, post=True, exempt=True),
    for_accounts("/accounts/email/", unless={403: PUPILS}),
    for_accounts("/accounts/email/remove/"),
    for_accounts("/accounts/password/set/"),
    for_accounts("/accounts/password/", MOVED),  # nobody here has one yet
    for_accounts("/accounts/tokens/"),
    for_accounts("/accounts/tokens/{anns_token}/revoke/", 404, post=True),
    Row("/accounts/key/", unless={403: SIGNED_OUT}, post=True),
    signed_in("/accounts/blocks/"),
    Row("/notes/0/dismiss/", 204, post=True, exempt=True),
]


@pytest.fixture
def club(ann, bob, quick_pairing):
    make = User.objects.create_user
    cast = {
        "stranger": None,
        "guest": joining.create_guest("Guest", "127.0.0.1"),
        "member": bob,
        "pupil": make("SwiftOtter1"),
        "classmate": make("CalmHeron2"),
        "other pupil": make("BoldLynx3"),
        "teacher": make("Teacher"),
        "other teacher": make("OtherTeacher"),
        "moderator": make("Moderator", is_staff=True),
        "admin": User.objects.create_superuser("Admin"),
        "banned": make("Banned"),
    }
    cast["moderator"].groups.add(Group.objects.get(name="Moderators"))
    for teacher, children in {"teacher": PUPILS & CLASS, "other teacher": PUPILS - CLASS}.items():
        room = Classroom.objects.create(name=f"Class of {teacher}")
        teachers.appoint(cast[teacher], by=cast["admin"])
        room.teachers.add(cast[teacher])
        for child in children:
            Pupil.objects.create(user=cast[child], classroom=room, real_name=REAL_NAME)
    clients = {role: Client() for role in cast}
    for role, user in cast.items():
        if user:
            clients[role].force_login(user)
    moderation.ban(cast["banned"], by=cast["admin"])

    pupil, classmate = cast["pupil"], cast["classmate"]
    for_class = {"audience": "class", "classroom": pupil.pupil.classroom, "by": cast["teacher"]}
    class_event = make_event(pupil, classmate, name="Class cup", system="round_robin", **for_class)
    event = make_event(ann, bob, system="round_robin")
    former = entries.add_name(event, "Placeholder", by=None)
    for each in (class_event, event):
        rounds.start_round(each, by=None)
        finish_round(each)
    # As if she had played in it before she became a pupil.
    event.entrants.filter(pk=former.pk).update(user=pupil, name="")
    secrets = {
        "class_event": class_event.pk,
        "class_event_name": class_event.name,
        "link_event": make_event(audience="link", by=ann).pk,
        "pupil": pupil.name,
        "classmate": classmate.name,
        "class_game": make_game(pupil, classmate, *FOOLS_MATE, rated=True).pk,
        "lesson": make_game(cast["teacher"], pupil, *FOOLS_MATE, rated=True).pk,
        "class_import": imported('[White "Ofapupil"] e4 *', by=pupil)[0].pk,
        "class_match": make_match(pupil, classmate, rated=True, winner=0).pk,
        "live_match": make_match(pupil, classmate, events=2).pk,
        "class_link": make_link(pupil, "chess"),
        "class_match_link": make_link(pupil, "backgammon"),
    }
    blanks = secrets | {
        "event": event.pk,
        "game": make_game(ann, bob, *FOOLS_MATE, rated=True).pk,
        "match": make_match(ann, bob, rated=True, winner=0).pk,
        "link": make_link(ann, "chess"),
        "match_link": make_link(ann, "backgammon"),
        "ann_id": ann.pk,
        "pupil_id": pupil.pk,
        "anns_token": Token.issue(ann, "hers")[0].pk,
    }
    ask_once = cache(ask)  # many rows share an address of nothing
    return SimpleNamespace(clients=clients, blanks=blanks, secrets=secrets, ask_once=ask_once)


def ask(client, path, *, post):
    """The answer and the body. Whatever the request changed is undone."""
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    with transaction.atomic():
        response = client.post(path) if post else client.get(path)
        if response.get("Content-Type") == "application/zip":
            body = b""  # a person's own data, real name and all
        else:
            body = async_to_sync(gather)(response) if response.streaming else response.content
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    answer = response.status_code
    if answer == 302:
        answer = SIGN_IN if response.url.startswith("/accounts/login/?") else MOVED
    return answer, re.sub(r'csrf(middlewaretoken" value)?="\w+"', "", body.decode())


def faults_of(row, role, club, members_only):
    client, path = club.clients[role], row.path.format(**club.blanks)
    answer, body = ask(client, path, post=row.post)
    if answer != (expected := row.expected(role, members_only)):
        yield f"got {answer}, not {expected}"
    if REAL_NAME in body:
        yield "a real name is shown"
    if "<title>" in body and " · Rooks &amp; &lt;Pawns&gt;</title>" not in body:
        yield "the title lacks the site's name"
    if role in OUTSIDERS:
        # A search page repeats what was asked for.
        unasked = {name: value for name, value in club.secrets.items() if value not in path}
        yield from (f"{name} is shown" for name, value in unasked.items() if value in body)
        like = row.like if answer == 404 else ""
        if like and (answer, body) != club.ask_once(client, like, post=row.post):
            yield f"it can be told from {row.like}"


@pytest.mark.parametrize("members_only", [False, True])
def test_each_role_gets_what_it_should_and_learns_nothing_else(club, settings, members_only):
    settings.EMAIL_AVAILABLE = True
    assert set(club.clients) == EVERYONE
    Policy(site_name=SITE_NAME, members_only=members_only).save()
    for bank in banks.SHAPES:
        banks.stock(bank)  # or each request would, and have it undone
    # That choice asks only whether one has an account, so one role stands for all who do.
    roles = NO_ACCOUNT | {"pupil"} if members_only else EVERYONE
    faults = [
        f"{role} at {row.path}: {fault}"
        for row in ROWS
        for role in sorted(roles)
        for fault in faults_of(row, role, club, members_only)
    ]
    assert not faults, "\n".join(faults)


def test_the_class_finds_in_lists_what_others_do_not(club):
    for path, names in {
        "/games/": "class_game lesson class_match live_match",
        "/tournaments/": "class_event class_event_name",
        "/leaderboard/": "pupil classmate",
        "/players/Teacher": "lesson pupil",
        "/players/Teacher/games.pgn": "lesson",
    }.items():
        for role in CLASS:
            _answer, body = ask(club.clients[role], path, post=False)
            assert all(club.secrets[name] in body for name in names.split()), (role, path)


def test_a_class_that_is_open_to_the_site_is_seen_by_all(club):
    Classroom.objects.update(open_to_site=True, chat=True)
    for row in ROWS:
        if row.like and row.path.startswith(("/players", "/games")):
            path = row.path.format(**club.blanks)
            answer, body = ask(club.clients["stranger"], path, post=False)
            assert (answer, REAL_NAME in body) == (row.usual, False), row.path


def routes_of(patterns):
    for pattern in patterns:
        if str(pattern.pattern).startswith(ADMIN_SITES):
            continue
        if isinstance(pattern, URLResolver):
            yield from routes_of(pattern.url_patterns)
        else:
            yield str(pattern.pattern)


def test_every_address_has_a_row():
    paths = (re.sub(r"\{\w+\}", "12345678", row.path).partition("?")[0] for row in ROWS)
    tried = {resolve(path).route for path in paths}
    assert set(routes_of(get_resolver().url_patterns)) - tried == set()
