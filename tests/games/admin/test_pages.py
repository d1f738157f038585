import re
from datetime import timedelta
from itertools import count
from uuid import uuid4

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertHTMLEqual

from accounts import joining, moderation
from accounts.hashing import BoundedArgon2Hasher
from accounts.models import Token, User
from games.admin import invites
from games.admin.users import UserAdmin
from games.live import arbiter
from games.models import ChatLine, Game, Heartbeat, Outage, Presence, Report, Tournament
from games.rules.chess.actions import DeclineDraw, Leave, OfferDraw
from games.rules.chess.terms import TimeControl
from games.rules.game import Disconnect, Reconnect
from tests.games.admin.forms import (
    GAMES,
    GROUPS,
    INVITES,
    LOG,
    REPORTS,
    USERS,
    action,
    passwords,
    user_form,
)
from tests.support.cast import FOOLS_MATE, make_admin, make_game
from tests.support.client import PASSWORD

pytestmark = pytest.mark.usefixtures("boss")

MARKUP = "<img src=x>"
_numbers = count()


def person(name=None):
    return User.objects.create_user(name or f"person{next(_numbers)}")


def put_online(user):
    worker = Heartbeat.objects.create(pk=uuid4(), at_ms=0)
    for _socket in range(2):
        Presence.objects.create(worker=worker, visit=uuid4(), user=user)


def listed(client, path, **query):
    return list(client.get(path, query).context["cl"].result_list)


def queries(client, path):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200, path
    return len(captured)


def test_no_page_makes_more_queries_as_the_site_grows(client):
    ann, guest = person(), joining.create_guest("Gus", "")

    def grow(*moves):
        game = make_game(ann, guest, *moves)
        playing = person()
        make_game(playing, person(), "e2e4")
        put_online(playing)
        Token.issue(ann, "bot")
        group = Group.objects.create(name=game.id)
        ann.groups.add(group)
        now = timezone.now()
        outage = Outage.objects.create(began_at=now - timedelta(seconds=5), ended_at=now)
        moderation.warn(ann, reason="Rude")
        ChatLine.objects.create(game=game, room="players", user=ann, text="hi")
        report = Report.objects.create(reporter=playing, about=ann, game=game, category="abuse")
        lists = [USERS, GAMES, INVITES, "/admin/games/outage/", GROUPS, REPORTS]
        rows = zip(lists, [ann, game, game, outage, group, report], strict=True)
        details = [f"{path}{row.pk}/change/" for path, row in rows]
        return ["/admin/", LOG, *lists, *details, f"{USERS}{guest.pk}/change/", f"{USERS}add/"]

    pages = grow(*FOOLS_MATE)
    for path in pages:
        client.get(path)  # Django caches content types
    before = [queries(client, path) for path in pages]
    grow(*FOOLS_MATE)
    pages = grow("a2a3", "a7a6", "b2b3", "b7b6", *FOOLS_MATE)
    assert [queries(client, path) for path in pages] == before


@pytest.mark.parametrize("path", [USERS, GAMES, INVITES])
def test_lists_sort_by_any_column_and_take_any_search(client, path):
    make_game(person(), person())
    for column in range(1, 7):
        assert listed(client, path, o=column)
    assert listed(client, path, q=f"{MARKUP} %'") == []


def test_a_sorted_list_keeps_its_order_from_page_to_page(client, boss, monkeypatch):
    monkeypatch.setattr(UserAdmin, "list_per_page", 2)
    ann, bob, cat, dan = (person() for _person in range(4))
    for user in (ann, cat, boss):
        put_online(user)
    pages = [listed(client, USERS, o=2, p=number) for number in (1, 2, 3)]
    assert pages == [[cat, ann], [boss, dan], [bob]]


def test_a_rows_checkbox_is_as_django_would_draw_it():
    users, user = admin.site.get_model_admin(User), User(pk=1234, name=f'"{MARKUP}')
    assertHTMLEqual(users.action_checkbox(user), admin.ModelAdmin.action_checkbox(users, user))


def test_filters_count_the_games_that_the_other_filters_leave(client):
    over = make_game(person(), person(), *FOOLS_MATE)
    make_game(person(), person())
    Game.objects.filter(pk=make_game(person(), person()).id).update(rated=True)

    def counts(**query):
        page = client.get(GAMES, {"_facets": True, **query}).text
        return ", ".join(re.findall(r">(\w+ \(\d+\))</a>", page))

    assert counts() == (
        "Live (2), Finished (1), Backgammon (0), Chess (3), Yes (1), No (2), Yes (0), No (3)"
    )
    assert counts(rated__exact=0) == (
        "Live (1), Finished (1), Backgammon (0), Chess (2), Yes (1), No (2), Yes (0), No (2)"
    )
    assert counts(live=1, kind="chess") == (
        "Live (2), Finished (1), Backgammon (0), Chess (2), Yes (1), No (1), Yes (0), No (2)"
    )
    assert listed(client, GAMES, rated__exact=0, imported__exact=0, live=0, kind="chess") == [over]


def test_users_are_filtered_by_being_online(client, boss):
    ann = person()
    put_online(ann)
    assert listed(client, USERS, online=1) == [ann]
    assert listed(client, USERS, online=0) == [boss]


def test_a_guest_is_found_by_name_with_a_link_to_their_game(client):
    guest = joining.create_guest("Gustav", "")
    game = make_game(guest, person())
    assert listed(client, USERS, q="gus") == [guest]
    assert f"{GAMES}{game.id}/change/" in client.get(USERS, {"q": "gus"}).text


def test_games_and_invites_are_found_by_player_and_id(client):
    over = make_game(person(), person("Ann"), *FOOLS_MATE)
    live = make_game(person(), person())
    for path in (GAMES, INVITES):
        assert [row.pk for row in listed(client, path, q="ANN")] == [over.id]
        assert [row.pk for row in listed(client, path, q=live.id)] == [live.id]
    assert (listed(client, GAMES, live=1), listed(client, GAMES, live=0)) == ([live], [over])


@pytest.mark.parametrize("few", [0, 2])
def test_invites_are_found_by_parts_of_names_however_many_match(client, monkeypatch, few):
    monkeypatch.setattr(invites, "FEW", few)
    first = make_game(person("Anna"), person("Bob")).id
    second = make_game(person("Cy"), person("Joanne")).id
    for words, found in {"ANN": {first, second}, "ann bo": {first}, "nobody": set()}.items():
        assert {row.pk for row in listed(client, INVITES, q=words)} == found


def test_a_games_page_gives_its_moves_and_result(client):
    game = make_game(person(), person(), *FOOLS_MATE, clock=TimeControl(300, 3))
    page = client.get(f"{GAMES}{game.id}/change/").text
    for text in ("1. f3", "1… e5", "2. g4", "2… Qh4#", "0-1, checkmate", "5+3", "5:00"):
        assert text in page


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({}, "Chess · No clock"),
        ({"clock": TimeControl(90, 0), "seconds_per_move": 20}, "1.5+0 · 20 s a move"),
        ({"chess960": True}, "No clock · Chess960"),
        ({"fen": "4k3/8/8/8/8/8/8/R3K3 b - - 0 9"}, "No clock · From a position: 4k3/8"),
    ],
)
def test_terms_are_given_in_words(client, terms, words):
    make_game(person(), person(), **terms)
    assert words in client.get(GAMES).text
    assert words in client.get(INVITES).text


def test_a_games_page_tells_what_else_happened(client):
    game = make_game(person(), person(), "e2e4", "e7e5")
    for step in (OfferDraw(0), DeclineDraw(1), Disconnect(1), Reconnect(1), Leave(0, "Bye")):
        arbiter.act(game.id, step)
    page = client.get(f"{GAMES}{game.id}/change/").text
    for text in ("offered a draw", "declined", "lost their connection", "came back", "“Bye”"):
        assert text in page


def test_what_people_write_stays_text(client):
    ann = person()
    Token.issue(ann, MARKUP)
    game = make_game(ann, person(), "e2e4", "e7e5")
    arbiter.act(game.id, Leave(0, MARKUP))
    client.post(USERS, action("ban", ann.pk, reason=MARKUP))
    report = Report.objects.create(reporter=person(), about=ann, category="other", text=MARKUP)
    User.objects.filter(pk=report.reporter_id).update(name=MARKUP)
    put_online(report.reporter)
    items = [f"{USERS}{ann.pk}/", f"{GAMES}{game.id}/", f"{REPORTS}{report.pk}/"]
    for path in ("/admin/", USERS, LOG, REPORTS, *items):
        page = client.get(path, follow=True).text
        assert "&lt;img src=x&gt;" in page
        assert MARKUP not in page


def test_an_action_asks_first_and_again_if_the_answer_will_not_do(client):
    ann = person("Ann")
    asked = client.post(USERS, {"action": "ban", "_selected_action": ann.pk, "index": 0})
    assert "<li>Ann</li>" in asked.text
    assert "at most 200" in client.post(USERS, action("ban", ann.pk, reason="x" * 201)).text
    assert User.objects.get(pk=ann.pk).is_active


def test_selecting_all_keeps_to_the_filter(client):
    online = [person(), person()]
    for user in online:
        put_online(user)
    person()
    client.post(f"{USERS}?online=1", action("ban", online[0].pk, select_across=1))
    assert set(User.objects.filter(is_active=False)) == set(online)


def test_a_finished_game_keeps_its_result(client):
    game = make_game(person(), person(), *FOOLS_MATE)
    response = client.post(GAMES, action("end", game.id, result="1-0"), follow=True)
    assert [message.level_tag for message in response.context["messages"]] == ["warning"]
    assert Game.objects.values_list("winner", "reason").get() == (1, "checkmate")


def test_lifting_a_ban_forgets_its_reason(client):
    ann = person()
    moderation.ban(ann, reason="Rude")
    client.post(USERS, action("lift_ban", ann.pk))
    ann.refresh_from_db()
    assert (ann.is_active, ann.ban_reason) == (True, "")


def test_an_account_cannot_be_renamed_to_anothers_name(client):
    ann = person("Ann")
    response = client.post(f"{USERS}{ann.pk}/change/", user_form("BOSS"))
    assert "That name is taken." in response.text


def test_deleting_someone_leaves_their_games(client, django_capture_on_commit_callbacks):
    ann = person("Ann")
    game = make_game(ann, person(), *FOOLS_MATE)
    with django_capture_on_commit_callbacks(execute=True):
        client.post(f"{USERS}{ann.pk}/delete/", {"post": "yes"})
    assert listed(client, USERS, q="Ann") == listed(client, USERS, q="Deleted") == []
    assert "Deleted player against" in client.get(f"{GAMES}{game.id}/change/").text


@pytest.mark.django_db(transaction=True)
def test_adding_a_user_hashes_once_outside_any_transaction(client, monkeypatch):
    in_transaction = []
    encode = BoundedArgon2Hasher.encode

    def watched(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(BoundedArgon2Hasher, "encode", watched)
    response = client.post(f"{USERS}add/", {"username": "Ann", **passwords(PASSWORD)})
    assert in_transaction == [False]
    assert response.url == f"{USERS}{User.objects.named('Ann').get().pk}/change/"
    assert Client().login(username="ann", password=PASSWORD)


@pytest.mark.parametrize(
    ("name", "password", "error"), [("BOSS", PASSWORD, "is taken"), ("Ann", "e4", "too short")]
)
def test_the_add_form_says_what_is_wrong(client, name, password, error):
    assert error in client.post(f"{USERS}add/", {"username": name, **passwords(password)}).text
    assert User.objects.count() == 1


def test_the_add_form_says_so_if_the_name_is_taken_while_it_hashes(client, monkeypatch):
    def take_the_name(user, password):
        monkeypatch.undo()
        make_admin("ann")

    monkeypatch.setattr(User, "set_password", take_the_name)
    response = client.post(f"{USERS}add/", {"username": "Ann", **passwords(PASSWORD)})
    assert "is taken" in response.text


def test_tournaments_are_filtered_by_who_may_join_and_show_their_rulings(client, boss):
    tournaments = "/admin/games/tournament/"
    Tournament.objects.create(name="Spring open")
    event = Tournament.objects.create(name="Club night", audience="link")
    page = client.get(tournaments, {"audience": "link"})
    assert "By who may join" in page.text
    assert list(page.context["cl"].result_list) == [event]
    event.rulings.create(by=boss, action="add", entrant=event.entrants.create(name="<Mia>"))
    page = client.get(f"{tournaments}{event.pk}/change/").text
    assert "Player added" in page
    assert "&lt;Mia&gt;" in page
