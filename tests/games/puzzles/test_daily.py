import json
from random import Random

import pytest

from accounts.models import User
from games.live import erasing, idle_guests
from games.models import Bank, DailyAnswer, DailyPuzzle
from games.puzzles import banks, daily
from games.rules.game import Refusal
from tests.support.puzzles import BACK_RANK, MAKES_THE_POINT, RUNS, opening_three_one, set_daily

pytestmark = pytest.mark.usefixtures("db", "clock")


def post(client, path, **body):
    return client.post(path, body, content_type="application/json")


def test_every_puzzle_has_its_day_before_any_comes_again(clock, monkeypatch):
    few, release = banks.shipped(Bank.CHESS)[:5], 4
    monkeypatch.setattr(banks, "shipped", lambda bank: few[:release])

    def next_day():
        clock.advance(days=1)
        return daily.choose("chess", daily.today()).puzzle.key

    keys = [next_day() for _day in range(8)]
    assert len(set(keys)) == 4
    assert keys[:4] == keys[4:]

    release = 5
    banks.stock(Bank.CHESS)
    banks.add(Bank.TRAINING, [("00000", BACK_RANK)])
    assert daily.choose("chess", daily.today()).puzzle.key == keys[-1]
    assert [next_day(), next_day()] == [banks.key_of(few[4]), keys[0]]


def test_a_worker_that_loses_the_race_to_choose_takes_the_winners(monkeypatch):
    stock = banks.stock
    monkeypatch.setattr(banks, "stock", lambda bank: (stock(bank), set_daily("chess", BACK_RANK)))
    assert daily.choose("chess", daily.today()).puzzle.key == banks.key_of(BACK_RANK)
    assert DailyPuzzle.objects.count() == 1


def test_a_streak_counts_consecutive_days_solved_at_the_first_try(ann, clock):
    random, expected = Random(4), 0
    for _day in range(30):
        set_daily("backgammon", opening_three_one())
        assert daily.streak("backgammon", ann.pk) == expected
        first = random.choice([MAKES_THE_POINT] * 4 + [RUNS, None])
        expected = expected + 1 if first == MAKES_THE_POINT else 0
        for tries, hops in enumerate([first, MAKES_THE_POINT, RUNS] if first else []):
            sheet, already = daily.answer(ann.pk, "backgammon", None, hops)
            assert (sheet.streak, sheet.yours.hops, already) == (expected, first, tries > 0)
        assert daily.streak("chess", ann.pk) == 0
        clock.advance(days=1)


def test_yesterdays_puzzle_takes_answers_for_an_hour(ann, bob, clock):
    day = set_daily("chess", BACK_RANK).day
    clock.advance(hours=12, minutes=59)
    sheet, _already = daily.answer(ann.pk, "chess", day, ["e2e8", "e1e8"])
    assert (sheet.yours.correct, sheet.streak) == (True, 1)
    clock.advance(minutes=1)
    for closed in (day, day + 2 * daily.DAY):
        with pytest.raises(Refusal, match="not today's"):
            daily.answer(bob.pk, "chess", closed, ["e2e8", "e1e8"])
    assert list(DailyAnswer.objects.values_list("user", "daily__day")) == [(ann.pk, day)]


def test_the_chess_page_has_the_solution_only_for_those_who_have_answered(client, ann, bob):
    date = str(set_daily("chess", BACK_RANK).day)
    assert post(client, "/puzzles/", date=date, played=["e2e8"]).status_code == 403
    client.force_login(ann)
    assert post(client, "/puzzles/", date=date, played=["e2e8"]).json() == {"reply": "d8e8"}
    assert "e2e8" not in client.get("/puzzles/").text
    sheet = post(client, "/puzzles/", date=date, played=["e2e8", "h2h3"]).json()
    assert sheet["yours"] == {
        "moves": ["e2e8", "d8e8", "h2h3"],
        "correct": False,
        "solution": ["e2e8", "d8e8", "e1e8"],
    }
    assert client.get("/puzzles/").context["data"] == sheet
    assert post(client, "/puzzles/", date=date, played=["e2e8"]).json() == sheet

    client.force_login(bob)
    page = client.get("/puzzles/")
    assert page.context["data"]["stats"] == {"attempts": 1, "solved": 0}
    assert "e2e8" not in page.text
    assert "no-store" in page["Cache-Control"]


def test_the_backgammon_page_is_the_same_whatever_the_equities(client):
    problem = opening_three_one()
    today = set_daily("backgammon", problem)
    before = client.get("/puzzles/backgammon/").context["data"]
    problem.equities.reverse()
    today.delete()
    today.puzzle.delete()
    set_daily("backgammon", problem)
    assert client.get("/puzzles/backgammon/").context["data"] == before


@pytest.mark.parametrize("path", ["/puzzles/", "/puzzles/backgammon/", "/puzzles/trainer/"])
def test_bad_answers_are_refused_and_not_recorded(client, ann, path):
    date = str(set_daily("chess", BACK_RANK).day)
    set_daily("backgammon", opening_three_one())
    banks.add(Bank.TRAINING, [("known", BACK_RANK)])
    client.force_login(ann)
    plays = [None, [], ["e2e9"], ["e2e8"] * 41, ["\ud800"], [{"from": 99, "to": -1, "die": 0}]]
    bodies = [json.dumps({"date": date, "id": "known", "played": each}) for each in plays]
    bodies += [
        b"",
        b"\xff",
        b"[" * 9999,
        '{"date": "0001-01-01", "id": "\\u0000", "played": ["e2e8"]}',
    ]
    for body in bodies:
        refusal = client.post(path, body, content_type="application/json")
        assert (refusal.status_code, list(refusal.json())) == (400, ["error"])
    assert not ann.daily_answers.exists()
    assert not ann.training_answers.exists()


def test_a_page_makes_the_same_queries_however_many_have_answered(
    client, ann, django_assert_max_num_queries
):
    set_daily("backgammon", opening_three_one())
    for user in [ann, *(User.objects.create_user(f"solver{n}") for n in range(20))]:
        daily.answer(user.pk, "backgammon", None, RUNS)
    client.force_login(ann)
    with django_assert_max_num_queries(14):
        assert client.get("/puzzles/backgammon/").context["data"]["stats"]["attempts"] == 21


def test_a_guest_who_only_solves_puzzles_is_kept_until_they_leave(clock):
    guest = User.objects.create(username="~g", name="G", is_guest=True, date_joined=clock.now)
    clock.advance(days=30)
    set_daily("backgammon", opening_three_one())
    daily.answer(guest.pk, "backgammon", None, RUNS)
    DailyAnswer.objects.update(answered_at=clock.now)
    assert idle_guests.clear_some() == 0
    erasing.erase(guest)
    assert not DailyAnswer.objects.exists()
