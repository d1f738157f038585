import io
import re
from datetime import UTC, datetime, timedelta
from html import unescape

import chess.pgn
import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.archive import exporting
from games.models import Entrant, Tournament
from games.tournaments import entries, results, rounds
from games.views.tournaments.doing import ACTIONS
from games.views.tournaments.wording import score
from tests.games.archive.files import imported
from tests.games.tournaments.events import (
    everything,
    finish_round,
    fresh,
    games_of,
    make_event,
    make_organiser,
)
from tests.games.views.visiting import gather
from tests.support.cast import FOOLS_MATE, make_game
from tests.support.school import make_class, make_member, make_pupil

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("quick_pairing")]

BIG_NIGHT = 'Ann\'s "Big" night'
FORM = {
    "name": BIG_NIGHT,
    "system": "swiss",
    "rounds": "4",
    "half_point_byes": "1",
    "minutes": "45",
    "clock_minutes": "3",
    "increment_s": "2",
    "audience": "anyone",
    "pace": "hand",
    "no_show_minutes": "1.5",
}


def do(client, event, action, **fields):
    url = f"/tournaments/{event.pk}/do/{action}"
    answer = client.post(url, fields, headers={"Accept": "application/json"}).json()
    return answer["done"], answer["words"]


def page(client, event, tail=""):
    return client.get(f"/tournaments/{event.pk}{tail}").text


def rows(html):
    """The words of each row in the page's tables."""
    found = re.findall(r"<tr data-key.*?</tr>", html, re.DOTALL)
    return [" ".join(unescape(re.sub(r"<.*?>", " ", row)).split()) for row in found]


def started(*users, **fields):
    event = make_event(*users, **fields)
    rounds.start_round(event, by=None)
    return fresh(event)


def played_on_the_site(ann, bob, **fields):
    event = started(ann, bob, name=BIG_NIGHT, **fields)
    [board] = games_of(event)
    board.game = make_game(board.white.user, board.black.user, *FOOLS_MATE)
    board.save()
    results.collect(event)
    return event, board


@pytest.fixture
def organiser(client):
    client.force_login(user := make_organiser())
    return user


def test_scores_are_written_as_on_a_wall_chart():
    assert list(map(score, [0, 0.5, 1, 3.5, 10.25, 0.75])) == ["0", "½", "1", "3½", "10¼", "¾"]


def test_one_form_creates_an_event_on_the_organisers_own_clock(client, organiser):
    year = datetime.now(UTC).year + 1
    timed = {"pace": "timer", "break_minutes": "0.5", "rated": "on"}
    start = {"starts_at": f"{year}-06-01T19:30", "minutes_behind": "-120"}
    response = client.post("/tournaments/new/", FORM | timed | start)
    event = Tournament.objects.get()
    assert response.url == f"/tournaments/{event.pk}"
    assert (event.name, event.rounds, event.break_s, event.no_show_s) == (BIG_NIGHT, 4, 30, 90)
    assert event.terms == {"clock": {"initial_s": 180, "increment_s": 2}}
    assert (event.rated, event.starts_at) == (True, datetime(year, 6, 1, 17, 30, tzinfo=UTC))


def test_what_the_form_folds_away_is_ignored(client, organiser):
    folded = {"system": "arena", "rounds": "many", "over_the_board": "on", "pace": "timer"}
    client.post("/tournaments/new/", FORM | folded)
    event = Tournament.objects.get()
    assert (event.is_arena, event.over_the_board, event.break_s) == (True, False, None)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({"name": " "}, "This field is required"),
        ({"rounds": "31"}, "less than or equal to 30"),
        ({"clock_minutes": ""}, "Games on the site need a clock"),
        ({"clock_minutes": "nan"}, "Enter a number"),
        ({"starts_at": "0001-01-01T00:00", "minutes_behind": "-60"}, "That time has passed"),
        ({"starts_at": "9999-12-31T23:59", "minutes_behind": "60"}, "more than three years"),
        ({"audience": "class"}, "not one of the available choices"),
    ],
)
def test_a_wrong_form_says_why_and_keeps_what_was_typed(client, organiser, typed, complaint):
    html = client.post("/tournaments/new/", FORM | {"description": "Bring a pen"} | typed).text
    assert complaint in html
    assert "Bring a pen" in html
    assert not Tournament.objects.exists()


@pytest.mark.parametrize("system", Tournament.System.values)
def test_saving_the_settings_as_they_are_shown_changes_nothing(client, organiser, system):
    soon = datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(days=1)
    event = make_event(by=organiser, system=system, break_s=100, no_show_s=50, starts_at=soon)
    url = f"/tournaments/{event.pk}/settings"
    shown = {field.name: field.value() for field in client.get(url).context["form"]}
    shown = {name: "" if value is None else value for name, value in shown.items()}
    assert client.post(url, shown).status_code == 302
    assert not event.rulings.exists()
    client.post(url, shown | {"name": "Renamed"})
    assert fresh(event).name == "Renamed"


def test_a_player_joins_late_takes_a_bye_and_withdraws(client, ann):
    event = started(names=4)
    client.force_login(ann)
    assert "Join late" in page(client, event)
    assert do(client, event, "join") == (True, "You are in.")
    assert do(client, event, "take_bye", round=2) == (True, "Ann sits out round 2. Bye, ½ point.")
    assert do(client, event, "take_bye", round=3, bye="full")[0] is False
    assert "Round 2: Bye, ½ point" in page(client, event)
    assert do(client, event, "cancel_bye", round=2) == (True, "Ann plays in round 2.")
    assert do(client, event, "withdraw") == (True, "Ann has withdrawn.")
    assert "Rejoin" in page(client, event)
    assert any("Ann withdrawn" in row for row in rows(page(client, event)))


def test_someone_who_missed_a_game_is_told_why_they_are_not_paired(client, ann):
    event = started(ann, names=1)
    finish_round(event, "-/-")
    event.entrants.filter(user=ann).update(status=Entrant.Status.ABSENT)
    client.force_login(ann)
    assert "You missed your game" in page(client, event)
    assert "Rejoin" in page(client, event)


def test_after_the_finish_only_a_typed_name_is_offered_for_change(client, ann):
    event = started(ann, names=1, rounds=1)
    finish_round(event)
    client.force_login(event.organiser)
    offered = page(client, event, "?show=players")
    assert re.findall(r'data-is="(.*?)"', offered) == ["", "named"]
    assert offered.count("data-opens") == 1
    assert do(client, event, "rename", entrant=event.entrants.get(user=None).pk, name="Mia")[0]
    assert any("Mia" in row for row in rows(page(client, event)))


def test_only_the_arbiter_can_rule_or_is_offered_to(client, ann):
    event = started(names=4)
    client.force_login(event.organiser)
    assert "data-opens" in page(client, event, "?show=pairings")
    client.force_login(ann)
    assert "data-opens" not in page(client, event, "?show=pairings")
    board, before = games_of(event)[0], everything()
    fields = {"board": board.pk, "entrant": board.white_id, "result": "1-0", "slip": "1 1"}
    for action in ACTIONS.keys() - {"join"}:
        answer = do(client, event, action, round=2, name="Bob", **fields)
        assert answer == (False, "Only the arbiter can do that."), action
    assert everything() == before


@pytest.mark.parametrize("junk", ["", "x", "-1", "9" * 30, "\0"])
def test_junk_is_refused_in_words(client, organiser, junk):
    event = started(names=4, by=organiser)
    before = everything()
    fields = dict.fromkeys(["board", "entrant", "round", "result", "slip", "rating"], junk)
    for action in ACTIONS.keys() - {"join", "cancel"}:
        done, words = do(client, event, action, **fields)
        assert (done, words[-1]) == (False, "."), action
    assert everything() == before


def test_an_arbiter_cannot_reach_into_another_event(client, organiser):
    own, board = started(names=2, by=organiser), games_of(started(names=2))[0]
    assert do(client, own, "set_result", board=board.pk, result="1-0")[0] is False
    assert do(client, own, "remove", entrant=board.white_id)[0] is False


def test_a_mistyped_slip_neither_overwrites_a_result_nor_ends_a_game(client, organiser, ann, bob):
    event = started(names=4, by=organiser)
    said = do(client, event, "type_result", slip=" 1 = ")
    assert said == (True, "Board 1: Visitor 1 ½\N{EN DASH}½ Visitor 3")
    assert "has a result already" in do(client, event, "type_result", slip="1 0")[1]
    assert "no board 3" in do(client, event, "type_result", slip="3 1")[1]
    online = started(ann, bob, by=organiser)
    assert "played on the site" in do(client, online, "type_result", slip="1 1")[1]


def test_a_correction_reaches_every_table_and_the_public_log(client, organiser):
    event = started(names=4, by=organiser, rounds=2)
    finish_round(event)
    assert rows(page(client, event, "?show=standings"))[0].startswith("1 Visitor 1 2000 1 ")
    do(client, event, "set_result", board=games_of(event)[0].pk, result="-/+")
    client.logout()
    assert rows(page(client, event, "?show=crosstable")) == [
        "1 Visitor 3 + b4 1",
        "2 Visitor 4 1 w3 1",
        "3 Visitor 2 0 b2 0",
        "4 Visitor 1 \N{MINUS SIGN} w1 0",
    ]
    log = page(client, event, "?show=log")
    assert "<del>1\N{EN DASH}0</del> <ins>\N{MINUS SIGN} / +</ins>" in log
    assert "Player added" not in log


def test_a_round_robin_ends_with_a_square_and_a_podium(client):
    event = make_event(names=3, system="round_robin")
    for _round in range(3):
        rounds.start_round(event, by=None)
        [board] = games_of(event)
        finish_round(event, "1-0" if board.white.rating > board.black.rating else "0-1")
    html = page(client, event, "?show=crosstable")
    assert rows(html) == ["1 Visitor 1 1 1 2", "2 Visitor 2 0 1 1", "3 Visitor 3 0 0 0"]
    assert re.findall(r'<li class="name">(.*?)<', html) == ["Visitor 1", "Visitor 2"]


def test_a_page_that_is_up_to_date_is_told_so(client, ann):
    event = make_event(names=2)
    [version] = re.findall(r'data-version="(\d+)"', page(client, event))
    ask = {"path": f"/tournaments/{event.pk}/news", "headers": {"X-Shown-Version": version}}
    assert client.get(**ask).status_code == 204
    entries.join(event, ann)
    assert "Ann" in client.get(**ask).text


def test_queries_do_not_grow_with_the_field_and_a_second_viewer_reads_no_boards(client):
    def queries(event, tail):
        with CaptureQueriesContext(connection) as made:
            page(client, event, tail)
        return len(made)

    small, large = (started(*(make_member() for _n in range(size))) for size in (4, 14))
    for event in (small, large):
        finish_round(event)
    for tail in ("", "?show=pairings", "?show=crosstable", "?show=log", "/projector", "/sheet"):
        first = queries(small, tail)
        assert queries(large, tail) == first, tail
        assert tail in ("/projector", "/sheet") or queries(large, tail) == first - 2, tail


def test_names_stay_text(client, organiser):
    markup = "<script>'&\""
    event = make_event(names=1, by=organiser, name=markup, description=markup, rounds=1)
    entries.add_name(event, markup, rating=2500, by=organiser)
    tails = ["/projector", "/sheet", "/settings", "?show=players", "?show=log", "?show=standings"]
    pages = [client.get("/").text, *(page(client, event, tail) for tail in tails)]
    rounds.start_round(event, by=None)
    pages.append(page(client, event, "?show=pairings"))
    finish_round(event)
    pages += [client.get("/tournaments/").text, *(page(client, event, tail) for tail in tails)]
    for html in pages:
        assert "&lt;script&gt;" in html
        assert "<script>" not in html


def test_a_table_drawn_for_a_teacher_is_not_shown_to_an_outsider(client, ann, bob):
    event, board = played_on_the_site(ann, bob)
    teacher = make_member()
    pupil = make_pupil(make_class(teacher))
    Entrant.objects.filter(user=ann).update(user=pupil)
    client.force_login(teacher)
    assert pupil.name in page(client, event, "/sheet")
    client.logout()
    html = page(client, event, "/sheet")
    assert (pupil.name in html, board.game_id in html, "A player" in html) == (False, False, True)


def test_a_game_names_its_event_unless_that_is_unlisted(client, ann, bob):
    event, board = played_on_the_site(ann, bob, audience="link")
    url = f"/games/{board.game_id}"
    assert event.pk not in client.get(url).text
    assert "Big" not in client.get(f"{url}.pgn").text
    client.force_login(ann)
    assert f'href="/tournaments/{event.pk}"' in client.get(url).text
    assert '[Round "1"]' in client.get(f"{url}.pgn").text


def test_an_events_pgn_has_every_game_and_imports_with_the_same_tags(client, ann, bob, monkeypatch):
    monkeypatch.setattr(exporting, "GAMES_A_CHUNK", 2)
    event, board = played_on_the_site(ann, bob, audience="link")
    results.set_result(board, "1-0", by=None)
    for name in "ABCD":
        entries.add_name(event, name, by=None)
    rounds.start_round(event, by=None)
    typed, bare, forfeited = games_of(event)
    results.set_result(typed, "1/2-1/2", by=None, pgn="1. d4 d5")
    results.set_result(bare, "0-1", by=None)
    results.set_result(forfeited, "+/-", by=None)

    text = async_to_sync(gather)(client.get(f"/tournaments/{event.pk}.pgn")).decode()
    assert text.count('[Event "Ann\'s \\"Big\\" night"]') == 3
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert [(g.headers["Round"], g.headers["Result"], g.end().ply()) for g in games] == [
        ("1", "0-1", 4),
        ("2", "1/2-1/2", 2),
        ("2", "0-1", 0),
    ]
    assert games[0].headers["TournamentResult"] == "1-0"
    assert games[2].headers["White"] == bare.white.player_name
    again = imported(text, by=ann)
    assert [(game.tags["Event"], game.tags["Round"]) for game in again] == [
        (BIG_NIGHT, round_) for round_ in "122"
    ]


def test_a_report_goes_out_and_comes_back_by_page(client, organiser):
    event = started(names=5, name=BIG_NIGHT)
    finish_round(event)
    report = client.get(f"/tournaments/{event.pk}.trf")
    assert f"Ann-s-Big-night_{event.pk}.trf" in report["Content-Disposition"]

    def upload(data):
        file = SimpleUploadedFile("night.trf", data)
        return client.post("/tournaments/import/", {"file": file}, follow=True).text

    assert "Nothing was imported." in upload(b"Dear all, the club night is on Friday.")
    assert Tournament.objects.count() == 1
    assert "Start round 2" in upload(report.content)
    copy = Tournament.objects.get(organiser=organiser)
    assert copy.name == BIG_NIGHT
    standings = [rows(page(client, each, "?show=standings")) for each in (event, copy)]
    assert standings[0] == standings[1] != []


def test_an_arena_has_scores_and_no_report(client, ann, bob):
    event = started(ann, bob, system="arena")
    white, black = event.entrants.order_by("number")
    for number in (1, 2, 3):
        event.boards.create(round=1, number=number, white=white, black=black, result="1-0")
    assert rows(page(client, event))[0] == "1 Ann \N{MULTIPLICATION SIGN}2 next 3000 2 2 4 3 8"
    assert len(rows(page(client, event, "?show=pairings"))) == 3
    assert client.get(f"/tournaments/{event.pk}.trf").status_code == 404
