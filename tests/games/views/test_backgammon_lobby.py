import re
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from games.live.matches.secrets import server_pub
from games.views import backgammon_phrases
from tests.games.views.visiting import make_link
from tests.support.cast import make_game
from tests.support.school import make_class, make_member, make_pupil, set_policy
from tests.support.stored_matches import make_match

FAULTS = Path(__file__).parents[3] / "frontend" / "backgammon" / "core" / "fault.ts"


def playing(client):
    return client.get("/backgammon/matches/").json()


def linked(client, seek_id):
    return client.get("/backgammon/link/", {"id": seek_id}).json()


def test_only_live_matches_are_listed_and_ones_own_is_pointed_out(client, ann, bob, cy):
    make_match(ann, bob, match_length=1)
    make_game(cy, "easy")
    live = make_match(ann, bob, events=2, match_length=5, beavers=True)
    client.force_login(bob)
    answer = playing(client)
    (match,) = answer["matches"]
    assert (answer["ownGameId"], match["id"]) == (live.pk, live.pk)
    assert match["label"] == "5 points, beavers"
    assert [player["name"] for player in match["players"]] == ["Ann", "Bob"]
    assertContains(client.get("/backgammon/"), f'href="/games/{live.pk}"')


def test_more_matches_cost_no_more_queries(client, db):
    counts = []
    for _round in range(3):
        make_match(make_member(), make_member(), events=2)
        with CaptureQueriesContext(connection) as queries:
            client.get("/backgammon/")
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_pupils_matches_and_links_are_for_their_class_alone(client, db):
    classroom = make_class()
    host, *players = (make_pupil(classroom) for _pupil in range(3))
    match, link = make_match(*players, events=2), make_link(host, "backgammon")
    assert (playing(client)["matches"], linked(client, link), linked(client, match.pk)) == (
        [],
        {},
        {},
    )
    client.force_login(host)
    assert len(playing(client)["matches"]) == 1
    assert linked(client, link)["seek"]["own"]


def test_a_link_gives_its_terms_or_else_its_match(client, ann, bob, cy):
    terms = {"matchLength": 3, "clock": "standard", "beavers": False, "autoDoubleCap": 0}
    assert linked(client, make_link(cy, "backgammon", rated=True)) == {
        "seek": {"host": "Cy", "own": False, "label": "3 points", "terms": terms | {"rated": True}}
    }
    match = make_match(ann, bob, events=2)
    assert linked(client, match.pk) == {"match": f"/games/{match.pk}"}


@pytest.mark.parametrize("fields", [{"status": "withdrawn"}, {"expires_ms": 0}, {"kind": "chess"}])
def test_a_closed_link_gives_nothing(client, ann, fields):
    assert linked(client, make_link(ann, **{"kind": "backgammon"} | fields)) == {}


def test_an_id_that_could_be_nobodys_gives_nothing(client, db):
    assert [linked(client, odd) for odd in ("", "\0" * 8, "x" * 5000)] == [{}] * 3


def test_without_guests_no_name_is_asked_for(client, db):
    assertContains(client.get("/backgammon/"), 'name="guest_name"')
    set_policy(guests=False)
    assertNotContains(client.get("/backgammon/"), 'name="guest_name"')


def test_anyone_can_check_a_record_even_of_a_members_only_site(client, db):
    set_policy(members_only=True)
    for page in ("fair-dice", "check"):
        assertContains(client.get(f"/backgammon/{page}/"), server_pub())
    for page in ("", "matches/", "link/"):
        assert client.get(f"/backgammon/{page}").status_code == 302


def test_every_fault_that_the_client_can_find_has_its_words():
    kinds = re.findall(r"\| '(\w+)'", FAULTS.read_text())
    assert {f"fault_{kind}" for kind in (*kinds, "at", "field")} == set(backgammon_phrases.FAULTS)
