"""What players and arbiters do, with no server running."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from accounts import moderation
from games.archive import exporting
from games.archive.search import with_seats
from games.archive.visibility import Viewer
from games.live import erasing
from games.models import Entrant, Game, Ruling, Seat, Tournament
from games.rules.game import Refusal
from games.rules.tournaments import pairing
from games.rules.tournaments.sheet import Bye
from games.rules.tournaments.standings import standings
from games.tournaments import byes, entries, organising, pairer, results, rounds
from games.tournaments.sheets import Field
from tests.games.tournaments.events import (
    everything,
    finish_round,
    fresh,
    games_of,
    make_event,
)
from tests.support.cast import make_admin
from tests.support.school import make_class, make_member, make_pupil

pytestmark = pytest.mark.usefixtures("db", "quick_pairing")

FOOLS_MATE = "1. f3 e5 2. g4 Qh4#"


def points(event):
    return {row.entrant.name: row.points for row in standings(Field.of(fresh(event)).sheet())}


def start(event):
    return rounds.start_round(event, by=event.organiser)


@pytest.mark.parametrize(
    ("system", "count"), [("swiss", 2), ("round_robin", 5), ("double_round_robin", 10)]
)
def test_an_event_over_the_board_finishes_with_its_last_result(system, count):
    event = make_event(names=5, system=system, rounds=2, over_the_board=True, terms={})
    for _round in range(count):
        assert not fresh(event).is_over
        start(event)
        finish_round(event)
    assert (fresh(event).state, fresh(event).round) == ("finished", count)
    assert not Game.objects.exists()


def test_starting_numbers_follow_rating_and_a_late_entrant_takes_the_next():
    event = make_event(names=3)
    entries.add_name(event, "Strong", rating=2500, by=event.organiser)
    start(event)
    entries.add_name(event, "Late", rating=2800, by=event.organiser)
    names = [each.name for each in event.entrants.order_by("number")]
    assert names == ["Strong", "Visitor 1", "Visitor 2", "Visitor 3", "Late"]
    finish_round(event)
    assert points(event)["Late"] == 0


def test_one_who_leaves_and_returns_gets_nothing_for_the_absence():
    users = [make_member() for _n in range(7)]
    event = make_event(*users, over_the_board=True)
    leaver = event.entrants.get(user=users[0])
    for number in range(1, 6):
        if number == 2:
            entries.withdraw(leaver, by=users[0])
        if number == 4:
            entries.join(event, users[0])
        start(event)
        finish_round(event, "1/2-1/2")
    cells = Field.of(fresh(event)).sheet().cards()[1]
    assert [cell.points > 0 for cell in cells] == [True, False, False, True, True]
    byes = list(event.boards.filter(bye=Bye.PAIRING).values_list("white", flat=True))
    assert len(byes) == len(set(byes)) == 3


def test_byes_score_half_a_point_up_to_the_limit_and_never_in_the_last_round(refused):
    user = make_member()
    event = make_event(user, names=4, rounds=4)
    entrant = event.entrants.get(user=user)
    assert byes.take(entrant, 4, by=user) == Bye.ZERO
    assert byes.take(entrant, 1, by=user) == Bye.HALF
    assert byes.take(entrant, 1, by=user) == Bye.HALF
    start(event)
    assert points(event)[user.name] == 0.5
    assert byes.take(entrant, 2, by=user) == Bye.ZERO
    with refused("Only the arbiter"):
        byes.take(entrant, 2, by=user, bye=Bye.FULL)
    for round_ in (0, 1, 5):
        with refused("not one that is still to be paired"):
            byes.cancel(entrant, round_, by=user)
    byes.cancel(entrant, 2, by=user)
    finish_round(event)
    assert list(start(event).byes.values()) == [Bye.PAIRING]


def test_a_correction_is_logged_and_reaches_the_standings_even_after_the_end():
    event = make_event(names=2, rounds=1)
    start(event)
    [board] = games_of(event)
    results.set_result(board, "1-0", by=event.organiser)
    version = fresh(event).version
    results.set_result(board, "0-1", by=event.organiser)
    assert points(event) == {board.white.name: 0, board.black.name: 1}
    assert (fresh(event).state, fresh(event).version) == ("finished", version + 1)
    ruling = event.rulings.latest("pk")
    assert (ruling.action, ruling.by, ruling.board) == ("correction", event.organiser, board)
    assert (ruling.before, ruling.after) == ("1-0", "0-1")


def test_taking_back_the_last_result_reopens_the_event_and_stops_its_timer(refused):
    event = make_event(names=4, rounds=2, break_s=60)
    start(event)
    finish_round(event)
    assert fresh(event).due_ms
    first = games_of(event)[0]
    results.replay(first, by=event.organiser)
    assert fresh(event).due_ms is None
    finish_round(event)
    start(event)
    finish_round(event)
    with refused("later round"):
        results.replay(first, by=event.organiser)
    results.replay(games_of(event)[0], by=event.organiser)
    assert (fresh(event).state, fresh(event).ended_at) == ("running", None)


def test_refusals_say_why_and_change_nothing(refused):
    user, stranger = make_member(), make_member()
    event = make_event(user, system="round_robin")
    by = event.organiser
    with refused("two"):
        start(event)
    with refused("has not started"):
        organising.finish(event, by=by)
    entries.add_name(event, "Visitor", by=by)
    for name, why in (("visitor", "entered already"), (" \0", "1 to 100"), ("x" * 101, "1 to 100")):
        with refused(why):
            entries.add_name(event, name, by=by)
    start(event)
    [board] = games_of(event)
    entrant = event.entrants.get(user=user)
    for action, why in [
        (lambda: start(event), "."),
        (lambda: rounds.start_round(event, by=by, number=1), "paired already"),
        (lambda: entries.join(event, stranger), "nobody new"),
        (lambda: byes.take(entrant, 2, by=user), "only in a Swiss"),
        (lambda: results.set_result(board, "2-0", by=by), "not a result"),
        (lambda: results.set_over_the_board(board, False, by=by), "need accounts"),
        (lambda: organising.finish(event, by=by), "no result"),
        (lambda: organising.change(event, by=by, minutes=3), "no longer"),
        (lambda: organising.change(event, by=by, name=""), "blank"),
    ]:
        with refused(why):
            action()
    organising.cancel(event, by=by)
    with refused("cancelled"):
        results.set_result(board, "1-0", by=by)
    with refused("is over"):
        entries.withdraw(entrant, by=user)


def test_a_removed_player_cannot_return_until_the_arbiter_says_so(refused):
    user = make_member()
    event = make_event(user, names=2)
    entrant = event.entrants.get(user=user)
    entries.remove(entrant, by=event.organiser)
    with refused("removed you"):
        entries.join(event, user)
    start(event)
    assert user.name not in points(event)
    entries.bring_back(entrant, by=event.organiser)
    assert Field.of(fresh(event)).entrants[3].user == user


def test_withdrawing_forfeits_a_game_that_is_waiting_to_start():
    one, other = make_member(), make_member()
    event = make_event(one, other, rounds=1)
    start(event)
    entries.withdraw(event.entrants.get(user=one), by=one)
    assert points(event) == {one.name: 0, other.name: 1}
    assert fresh(event).state == "finished"


def test_a_change_during_pairing_has_the_round_paired_again(monkeypatch):
    event, latecomers = make_event(names=3), [make_member()]

    def pair_while_someone_joins(sheet):
        if latecomers:
            entries.join(event, latecomers.pop())
        return pairing.next_round(sheet)

    monkeypatch.setattr(pairer, "next_round", pair_while_someone_joins)
    assert len(start(event).boards) == event.boards.count() == 2


def test_of_two_who_pair_at_once_one_is_refused(monkeypatch):
    event = make_event(names=4)

    def pair_while_a_rival_does(sheet):
        monkeypatch.setattr(pairer, "next_round", pairing.next_round)
        start(event)
        finish_round(event)
        return pairing.next_round(sheet)

    monkeypatch.setattr(pairer, "next_round", pair_while_a_rival_does)
    with pytest.raises(Refusal, match="Round 1 has been paired already"):
        start(event)
    assert (fresh(event).round, event.boards.count()) == (1, 2)


def test_threads_that_store_a_pairing_at_once_store_one(monkeypatch, transactional_db):
    event, together = make_event(names=4), Barrier(3)

    def pair_and_wait(sheet):
        together.wait(10)
        return pairing.next_round(sheet)

    def attempt(_number):
        with closing(connection), suppress(Refusal):
            return rounds.start_round(event, by=None)

    monkeypatch.setattr(pairer, "next_round", pair_and_wait)
    with ThreadPoolExecutor(3) as threads:
        assert len(list(filter(None, threads.map(attempt, range(3))))) == 1
    assert (fresh(event).round, event.boards.count()) == (1, 2)


@pytest.mark.parametrize("put_out", [moderation.ban, erasing.erase])
def test_a_ban_or_a_deletion_withdraws_at_once(put_out, transactional_db):
    gone, other = make_member(), make_member()
    event = make_event(gone, other)
    start(event)
    put_out(gone)
    assert event.entrants.get(number=1).status == Entrant.Status.WITHDRAWN
    assert points(event)[other.name] == 1
    assert (gone.name in points(event)) == (put_out is moderation.ban)


def test_an_event_outlives_its_organiser():
    event = make_event(names=2)
    erasing.erase(event.organiser)
    assert (fresh(event).organiser, event.rulings.filter(by=None).count()) == (None, 2)
    assert rounds.start_round(event, by=make_admin()).boards


def test_moves_typed_in_become_a_game_that_follows_corrections(refused, client):
    user = make_member()
    event = make_event(user, names=1)
    by = event.organiser
    start(event)
    [board] = games_of(event)
    for pgn, result, why in [
        (f"{FOOLS_MATE} 0-1", "1-0", "another result"),
        ("1. e4 e5 2. Ke3", "1-0", "Ke3"),
        ("1. e4 e5", "+/-", "no moves"),
    ]:
        with refused(why):
            results.set_result(board, result, by=by, pgn=pgn)

    def exported():
        return exporting.export(list(with_seats(Game.objects.all())), "")

    results.set_result(board, "1-0", by=by, pgn='[White "Anyone"]\n\n1. e4 e5 2. Nf3')
    assert "1. e4 e5 2. Nf3 1-0" in exported()
    assert Game.objects.get().imported_by is None  # on which `seats_seen_by` relies
    assert f'[White "{board.white.player_name}"]' in exported()
    for path in (Game.objects.get().get_absolute_url(), reverse("profile", args=[user.name])):
        assert "Visitor 1" in client.get(path).text
    results.set_result(board, "1/2-1/2", by=by)
    assert "2. Nf3 1/2-1/2" in exported()
    results.set_result(board, "0-1", by=by, pgn=FOOLS_MATE)
    assert games_of(event)[0].game == Game.objects.get()
    results.set_result(board, "-/-", by=by)
    assert not Game.objects.exists()


def test_a_misspelt_name_is_put_right_in_its_games_too_even_after_the_end(refused):
    event = make_event(make_member("member"), names=3, rounds=1)
    by = event.organiser
    start(event)
    for board in games_of(event):
        results.set_result(board, "0-1", by=by, pgn=FOOLS_MATE)
    for old, new in [("Visitor 1", "VISITOR 1"), ("Visitor 2", "Second")]:
        entries.rename(event.entrants.get(name=old), f" {new} ", by=by)
    assert points(event).keys() >= {"VISITOR 1", "Second", "Visitor 3"}
    named = Seat.objects.filter(user=None).values_list("name", flat=True)
    assert sorted(named) == ["Second", "VISITOR 1", "Visitor 3"]
    assert event.rulings.filter(action="rename").count() == 2
    for old, new, why in [
        ("Second", "visitor 3", "entered already"),
        ("Second", " ", "1 to 100"),
        ("", "Member", "without an account"),
    ]:
        with refused(why):
            entries.rename(event.entrants.get(name=old), new, by=by)


def test_moves_typed_in_at_a_class_event_show_a_stranger_no_child():
    teacher = make_member()
    classroom = make_class(teacher)
    event = make_event(
        make_pupil(classroom), names=3, by=teacher, audience="class", classroom=classroom
    )
    start(event)
    for board in games_of(event):
        results.set_result(board, "0-1", by=teacher, pgn=FOOLS_MATE)
    [public] = Viewer.of(make_member()).games()
    assert sorted(seat.player_name for seat in public.seats.all()) == ["Player 2", "Player 4"]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_asked_in_whatever_order_the_sheet_stays_sound(seed):
    random, users = Random(seed), [make_member() for _n in range(7)]
    event = make_event(*users[:4], rounds=6, system=("swiss", "swiss", "round_robin")[seed])
    by = event.organiser

    def entrant():
        return random.choice(list(event.entrants.all()))

    def board():
        return random.choice(games_of(event))

    start(event)
    actions = [
        lambda: entries.join(event, random.choice(users)),
        lambda: entries.withdraw(entrant(), by=by),
        lambda: entries.bring_back(entrant(), by=by),
        lambda: byes.take(entrant(), random.randrange(8), by=by),
        lambda: results.set_result(board(), random.choice(["1-0", "1/2-1/2", "-/+"]), by=by),
        lambda: results.set_over_the_board(board(), random.random() < 0.5, by=by),
        lambda: results.replay(board(), by=by),
        lambda: finish_round(event),
        lambda: start(event),
    ]
    for _step in range(60):
        before = everything()
        try:
            random.choice(actions)()
        except Refusal:
            assert everything() == before
    sheet = Field.of(fresh(event)).sheet()
    assert [each.number for each in sheet.entrants] == list(range(1, len(sheet.entrants) + 1))
    assert len(sheet.rounds) > 1
    for round_ in sheet.rounds:
        seated = [n for each in round_.boards for n in (each.white, each.black)] + [*round_.byes]
        assert len(seated) == len(set(seated))
    assert all(round_.finished for round_ in sheet.rounds[:-1])
    assert Ruling.objects.filter(action="round").count() == Tournament.objects.get().round
