"""Backgammon in the admin."""

import re

import pytest

from accounts.models import User
from games.admin import history
from games.live import arbiter, records
from games.models import Game, Invite, SealedRecord
from games.rules.backgammon import actions, mat
from games.rules.backgammon.events import Revealed
from games.rules.backgammon.terms import Terms
from tests.games.admin.forms import GAMES, INVITES, action
from tests.support.stored_matches import make_match

pytestmark = pytest.mark.usefixtures("mod")

SECRET = re.compile("[0-9a-f]{32}")


@pytest.fixture
def pair(db):
    return [User.objects.create_user(name) for name in ("Ann", "Bob")]


@pytest.mark.parametrize("seed", range(2))
def test_the_history_has_the_plays_of_the_mat_file_in_players_words(pair, seed):
    game = make_match(*pair, seed=seed, match_length=3, events=150)
    state = records.load(game.id).state
    text = mat.write(state.match.header, state.log, ("Ann", "Bob"))
    shown = " ".join(line.what for line in history.lines(game.id))
    assert "bar/" in shown
    move = re.compile(r"\d+/\d+\*?")
    assert move.findall(shown.replace("bar/", "25/").replace("/off", "/0")) == move.findall(text)


def test_a_finished_match_is_listed_with_its_terms_and_score(client, pair):
    game = make_match(*pair, clock="speed")
    assert (
        "Backgammon · 1 point · 0:20 + 8 s delay" in client.get(GAMES, {"kind": "backgammon"}).text
    )
    assert game.id not in client.get(GAMES, {"kind": "chess"}).text
    page = client.get(f"{GAMES}{game.id}/change/").text
    assert "the game ends, for" in page
    assert "({}-{})".format(*game.score) in page


def test_no_page_shows_a_link_a_salt_or_a_ticket(client, pair):
    game = make_match(*pair, events=0)
    record = records.load(game.id)
    revealed = records.make_row(game.id, 1, 0, [Revealed(0, "ab" * 32)], record.state)
    game.entries.create(seq=1, at_ms=0, events=revealed.events)
    assert records.load(game.id).state.entropy[0]
    seek = Invite.objects.create(
        inviter=pair[0], kind="backgammon", terms={}, ticket={"tip": "cd" * 32}, expires_ms=0
    )
    items = [f"{GAMES}{game.id}/change/", f"{INVITES}{seek.id}/change/"]
    for path in ("/admin/", GAMES, INVITES, *items):
        response = client.get(path)
        assert response.status_code == 200
        assert not SECRET.search(response.text), path
    assert Terms().label in response.text
    assert client.get(GAMES, {"terms__salt__startswith": "a"}).status_code == 400


def test_a_match_is_won_or_aborted_but_never_drawn(client, pair):
    game = make_match(*pair, events=6)
    asked = client.post(GAMES, action("end", game.id, result="1/2-1/2")).text
    assert "Bob wins" in asked
    assert "Draw" not in asked
    client.post(GAMES, action("end", game.id, result="0-1"))
    arbiter.act(game.id, actions.Seal())
    assert Game.objects.values_list("winner", "reason").get() == (1, "adjudicated")

    game = make_match(*pair, events=6)
    client.post(GAMES, action("end", game.id, result="*"))
    assert Game.objects.get(pk=game.id).reason == "aborted"
    assert SealedRecord.objects.count() == 1
