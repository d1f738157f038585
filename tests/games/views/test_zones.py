from datetime import UTC, datetime, timedelta

import pytest

from accounts import moderation
from games.models import Game
from tests.games.archive.files import imported
from tests.games.views.test_archive import date_game
from tests.support.cast import FOOLS_MATE, make_game

WEST, EAST = "America/Los_Angeles", "Pacific/Kiritimati"


def on_day(client, day):
    return client.get("/games/", {"since": day, "until": day}).context["rows"]


@pytest.mark.parametrize(
    ("zone", "day"), [(WEST, 6), ("Europe/Paris", 7), ("", 7), ("Europe", 7), ("../UTC", 7)]
)
def test_a_game_is_dated_and_found_by_the_viewers_day(client, ann, bob, zone, day):
    game = make_game(ann, bob, *FOOLS_MATE)
    date_game(game, datetime(2026, 3, 7, 2, tzinfo=UTC))
    client.cookies["zone"] = zone
    for path in ("/games/", "/players/Ann", game.get_absolute_url()):
        assert f"{day} Mar 2026" in client.get(path).text
    assert [each for each in (6, 7) if on_day(client, f"2026-03-0{each}")] == [day]


def test_an_imported_game_keeps_its_date(client, ann):
    imported('[Date "1972.07.23"]\n\n1. c4 1-0', by=ann)
    client.cookies["zone"] = WEST
    assert on_day(client, "1972-07-23")
    client.cookies["zone"] = EAST
    assert "23 Jul 1972" in client.get("/games/").text


@pytest.mark.parametrize("zone", [WEST, EAST])
def test_the_ends_of_the_calendar_break_no_page(admin_client, ann, zone):
    for day, time in [("0001.01.01", "00:00:00"), ("9999.12.31", "23:59:59")]:
        imported(f'[UTCDate "{day}"]\n[UTCTime "{time}"]\n\n1. c4 1-0', by=ann)
    admin_client.cookies["zone"] = zone
    assert admin_client.get("/admin/games/game/").status_code == 200
    found = admin_client.get("/games/", {"since": "0001-01-01", "until": "9999-12-31"})
    assert len(found.context["rows"]) == Game.objects.count() == 2


def test_a_ban_ends_on_the_viewers_clock(client, ann):
    client.force_login(ann)
    moderation.ban(ann, length=timedelta(hours=1))
    client.cookies["zone"] = "Asia/Tokyo"
    assert f"{ann.banned_until + timedelta(hours=9):%H:%M} JST" in client.get("/").text
