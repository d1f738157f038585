"""Tournaments on a running site. The tests take the director's turns, and move time on."""

import asyncio
from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Block, User
from games.live import arbiter, erasing
from games.models import Game, Seat, SiteClock, Tournament
from games.rules.game import Abort
from games.rules.tournaments import arena
from games.tournaments import arenas, director, entries, organising, results, rounds
from games.tournaments.director import Director
from games.tournaments.sheets import Field
from tests.games.tournaments.events import fresh, games_of, make_event
from tests.support.client import play, resign, start_game

pytestmark = pytest.mark.usefixtures("quick_pairing")


class Hall:
    def __init__(self, site):
        self.site, self.director = site, Director(site.worker)

    def do(self, action, *args, **kwargs):
        return self.site.database(partial(action, *args, **kwargs))

    async def open(self, *clients, begin=True, **fields):
        """The clients are seeded in that order, so the first has White in round 1."""
        self.users = [await self.do(User.objects.get, name=client.name) for client in clients]
        self.event = await self.do(make_event, *self.users, **fields)
        self.by = self.event.organiser
        if begin:
            await self.do(rounds.start_round, self.event, by=self.by)
        await self.turn()

    async def turn(self, after_s=0):
        if after_s:
            await self.site.pass_time(after_s)
        for event_id in await self.director.in_need():
            await self.director.tend(event_id)
        self.event = await self.do(fresh, self.event)
        self.boards = await self.do(games_of, self.event)
        return [board.result for board in self.boards]


@pytest.fixture
def hall(site, monkeypatch):
    monkeypatch.setattr(director, "ARENA_INTERVAL_S", 0)
    monkeypatch.setattr(arenas, "REST", timedelta(0))
    return Hall(site)


async def seated(*clients):
    for client in clients:
        client.game_id = (await client.until("GameS2C"))["id"]
    return clients


async def begun(hall, **fields):
    white, black = await hall.site.account(), await hall.site.account()
    await hall.open(white, black, **fields)
    return await seated(white, black)


async def test_a_round_pulls_classic_and_extended_clients_to_the_board(site, hall):
    white, black = await site.classic(), await site.extended()
    await hall.open(white, black, rounds=1)
    for client in (white, black):
        joined = await client.until("JoinGameS2C")
        assert joined["gameId"] == hall.boards[0].game_id
        await client.expect("StartGameS2C")
        await client.expect("GameS2C")
    await white.expect("BoardS2C")
    await play(white, black, "f2f3", "e7e5", "g2g4", "d8h4")
    assert await hall.turn() == ["0-1"]
    assert (hall.event.state, hall.boards[0].plies) == ("finished", 4)
    assert await hall.director.in_need() == {}


async def test_a_rated_event_changes_ratings(hall):
    white, black = await begun(hall, rated=True)
    await play(white, black, "e2e4", "e7e5")
    await resign(white, black)
    seats = await hall.do(list, Seat.objects.order_by("number"))
    assert [seat.rating_after > seat.rating for seat in seats] == [False, True]


async def test_someone_in_another_game_is_waited_for(site, hall):
    (busy, opponent), waiting = await site.game(), await site.extended()
    await hall.open(busy, waiting)
    assert (hall.boards[0].game, hall.boards[0].black_came) == (None, True)
    await resign(busy, opponent)
    await hall.turn()
    await seated(busy, waiting)
    assert busy.game_id == hall.boards[0].game_id


async def test_no_shows_forfeit_when_the_wait_is_over(site, hall):
    clients = [await site.extended() for _n in range(6)]
    for absent in (1, 3, 4, 5):
        await clients[absent].close()
    await hall.open(*clients, no_show_s=60)
    await clients[2].close()  # who came, and gave up waiting
    assert await hall.turn(after_s=55) == ["", "", ""]
    assert await hall.turn(after_s=6) == ["+/-", "-/-", "+/-"]
    assert not await hall.do(Game.objects.exists)


async def statuses(hall):
    return await hall.do(list, hall.event.entrants.order_by("pk").values_list("status", flat=True))


async def test_a_swiss_pairs_no_one_who_missed_a_game_until_they_rejoin(site, hall):
    clients = [await site.extended() for _n in range(4)]
    await clients[2].close()
    await hall.open(*clients, no_show_s=60)
    await hall.site.pass_time(33)  # in which the fourth seed, with White, does not move
    await clients[1].until("GameEndedS2C")
    assert await hall.turn(after_s=30) == ["+/-", "-/+"]
    assert await statuses(hall) == ["playing", "playing", "absent", "absent"]
    await hall.do(entries.join, hall.event, hall.users[3])
    paired = await hall.do(rounds.start_round, hall.event, by=hall.by)
    assert paired.byes == {3: "zero", 4: "pairing"}


@pytest.mark.parametrize("fields", [{"rounds": 1}, {"system": "double_round_robin"}])
async def test_a_no_show_stays_in_if_leaving_would_spare_nobody(site, hall, fields):
    white, black = await site.extended(), await site.extended()
    await black.close()
    await hall.open(white, black, no_show_s=60, **fields)
    assert await hall.turn(after_s=61) == ["+/-"]
    assert await statuses(hall) == ["playing", "playing"]


async def test_overruling_a_forfeit_excuses_the_absence(site, hall):
    white, black = await site.extended(), await site.extended()
    await white.close()
    await black.close()
    await hall.open(white, black, no_show_s=60)
    assert await hall.turn(after_s=61) == ["-/-"]
    await hall.do(results.set_result, hall.boards[0], "+/-", by=hall.by)
    assert await statuses(hall) == ["playing", "absent"]
    await hall.do(results.replay, hall.boards[0], by=hall.by)
    assert await statuses(hall) == ["playing", "playing"]


async def test_a_replay_does_not_pull_someone_who_has_withdrawn_to_the_board(hall):
    white, black = await begun(hall, no_show_s=60)
    await play(white, black, "e2e4", "e7e5")
    await resign(black, white)
    await hall.turn()
    await hall.do(entries.withdraw, hall.boards[0].black, by=hall.users[1])
    await hall.do(results.replay, hall.boards[0], by=hall.by)
    assert (await hall.turn(), hall.boards[0].game) == ([""], None)
    assert await hall.turn(after_s=61) == ["+/-"]
    assert await statuses(hall) == ["playing", "withdrawn"]


async def test_after_an_outage_players_have_time_to_come_back(site, hall):
    white, black = await site.extended(), await site.extended()
    await black.close()
    await hall.open(white, black, no_show_s=60)
    await hall.turn(after_s=59)
    await hall.do(SiteClock.objects.update, outages=F("outages") + 1)
    assert await hall.turn(after_s=2) == [""]
    assert await hall.turn(after_s=25) == [""]
    assert await hall.turn(after_s=6) == ["+/-"]


async def test_a_game_cannot_be_aborted_taken_back_or_rematched(hall):
    white, black = await begun(hall)

    async def refusal(packet, **data):
        await white.send(packet, **data)
        [(_type, reply)] = await white.drain()
        return reply.get("message") or reply["error"]

    assert "cannot be aborted" in await refusal("AbortC2S")
    assert "must move" in await refusal("OfferDrawC2S")
    await play(white, black, "e2e4", "e7e5")
    assert "no takebacks" in await refusal("OfferTakebackC2S")
    await resign(white, black)
    assert "no rematch" in await refusal("RematchC2S", gameId=white.game_id)


@pytest.mark.parametrize("how", ["waiting", "resigning"])
async def test_not_beginning_a_game_forfeits_it_and_changes_no_rating(hall, how):
    white, black = await begun(hall, rated=True)
    await play(white, black, "e2e4")
    await (hall.site.pass_time(33) if how == "waiting" else black.send("ResignC2S"))
    await white.until("GameEndedS2C")
    assert await hall.turn() == ["+/-"]
    assert not await hall.do(Seat.objects.exclude(rating_after=None).exists)


async def test_when_both_leave_both_forfeit(site, hall):
    white, black = await begun(hall)
    await play(white, black, "e2e4", "e7e5")
    table = await site.table(white)
    await white.close()
    await black.close()
    await site.pass_time(90)
    await table.expire()
    assert await hall.turn() == ["-/-"]


async def test_a_game_that_staff_abort_is_played_again(hall):
    white, black = await begun(hall)
    aborted = white.game_id
    await hall.do(arbiter.act, aborted, Abort())
    assert await hall.turn() == [""]
    await seated(white, black)
    assert white.game_id == hall.boards[0].game_id != aborted


async def test_deleting_an_account_in_mid_game_loses_it_and_withdraws(hall):
    await begun(hall)
    await hall.do(erasing.erase, hall.users[0])
    assert await hall.turn() == ["0-1"]
    entrant = hall.boards[0].white
    assert (entrant.status, entrant.player_name) == ("withdrawn", "Deleted player")


async def test_the_arbiters_result_ends_the_game_and_is_not_overwritten(hall):
    white, black = await begun(hall)
    await play(white, black, "e2e4", "e7e5")
    await hall.do(results.set_result, hall.boards[0], "0-1", by=hall.by)
    assert (await white.until("GameEndedS2C"))["reason"] == "adjudicated"
    await hall.do(results.set_result, hall.boards[0], "1/2-1/2", by=hall.by)
    await hall.do(results.collect, hall.event)
    assert await hall.turn() == ["1/2-1/2"]


async def test_a_board_over_the_board_is_neither_started_nor_forfeited(site, hall):
    white, black = await site.extended(), await site.extended()
    await hall.open(white, black, begin=False)
    await hall.do(rounds.start_round, hall.event, by=hall.by)
    [board] = await hall.do(games_of, hall.event)
    await hall.do(results.set_over_the_board, board, True, by=hall.by)
    assert await hall.director.in_need() == {}
    assert await hall.turn(after_s=1000) == [""]
    await hall.do(results.set_over_the_board, board, False, by=hall.by)
    await hall.turn()
    await seated(white, black)


async def test_timers_start_the_event_and_its_rounds_and_blocks_do_not_matter(site, hall):
    white, black = await site.extended(), await site.extended()
    fields = {"system": "double_round_robin", "starts_at": timezone.now(), "break_s": 20}
    await hall.open(white, begin=False, **fields)
    assert "two" in hall.event.trouble
    assert await hall.director.in_need() == {}
    late = await hall.do(User.objects.get, name=black.name)
    await hall.do(Block.objects.create, blocker=late, blocked=hall.users[0])
    await hall.do(entries.join, hall.event, late)
    await hall.turn()
    await resign(*await seated(white, black))
    await hall.turn()
    await hall.turn(after_s=18)
    assert (hall.event.round, hall.event.trouble) == (1, "")
    await hall.turn(after_s=3)
    await seated(white, black)
    assert hall.event.round == 2


async def test_a_cancelled_event_starts_no_game(site, hall):
    (busy, opponent), waiting = await site.game(), await site.extended()
    await hall.open(busy, waiting)
    await hall.do(organising.cancel, hall.event, by=hall.by)
    await resign(busy, opponent)
    await hall.director.tend(hall.event.pk)
    assert await hall.do(Game.objects.count) == 1


@pytest.mark.parametrize("system", ["swiss", "arena"])
async def test_many_directors_at_once_start_each_game_once(site, hall, system):
    clients = [await site.extended() for _n in range(6)]
    await hall.open(*clients, begin=False, system=system)
    await hall.do(Tournament.objects.update, starts_at=timezone.now())
    await asyncio.gather(*(Director(site.worker).tend(hall.event.pk) for _n in range(4)))
    await hall.turn()
    await seated(*clients)
    assert await hall.do(Game.objects.count) == len(hall.boards) == 3


async def test_two_events_do_not_share_a_player(site, hall):
    shared, one, other = [await site.extended() for _n in range(3)]
    await hall.open(shared, one)
    await hall.open(shared, other)
    assert (hall.boards[0].game, await hall.do(Game.objects.count)) == (None, 1)


async def test_an_arena_pairs_whoever_is_there_and_free_until_its_time_is_up(site, hall):
    white, black, paused, away = [await site.extended() for _n in range(4)]
    busy, _opponent = await site.game()
    await away.close()
    await hall.open(white, black, paused, away, busy, begin=False, system="arena", minutes=2)
    await hall.do(rounds.start_round, hall.event, by=hall.by)
    entrant = await hall.do(hall.event.entrants.get, user=hall.users[2])
    await hall.do(entries.withdraw, entrant, by=hall.users[2])
    for _game in range(2):
        await hall.turn()
        await seated(white, black)
        await play(white, black, "e2e4", "e7e5")
        await resign(black, white)
        white, black = black, white
    assert await hall.turn() == ["1-0", "1-0", ""]
    await play(*await seated(white, black), "e2e4", "e7e5")
    await hall.turn(after_s=121)
    assert hall.event.state == "finished"
    await resign(black, white)
    await hall.director.tend(hall.event.pk)
    field = await hall.do(Field.of, hall.event)
    assert [row.points for row in arena.standings(field.players, field.bouts())] == [2, 2, 0, 0, 0]


async def test_an_arena_pauses_someone_who_misses_the_first_move(hall):
    _white, black = await begun(hall, system="arena")
    await hall.site.pass_time(33)
    await black.until("GameEndedS2C")
    assert await hall.turn() == ["-/+"]
    assert hall.boards[0].white.status == "absent"
    await hall.do(entries.join, hall.event, hall.users[0])
    assert await hall.turn() == ["-/+", ""]


async def test_an_arena_keeps_blocked_players_apart(site, hall):
    await hall.open(await site.extended(), await site.extended(), begin=False, system="arena")
    await hall.do(Block.objects.create, blocker=hall.users[0], blocked=hall.users[1])
    await hall.do(rounds.start_round, hall.event, by=hall.by)
    assert await hall.turn() == []


async def test_an_arena_lets_players_see_how_their_game_ended(hall, monkeypatch):
    white, black = await begun(hall, system="arena")
    await play(white, black, "e2e4", "e7e5")
    monkeypatch.setattr(arenas, "REST", timedelta(hours=1))
    await resign(white, black)
    assert await hall.turn() == ["0-1"]


async def test_a_start_closes_the_players_other_invites(site, hall):
    white, black, third = [await site.extended() for _n in range(3)]
    await third.invite(white)
    await hall.open(white, black)
    assert (await third.until("InviteClosedS2C"))["reason"] == "busy"
    await resign(*await seated(white, black))
    await start_game(third, white)
