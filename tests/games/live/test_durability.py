"""The real servers, stopped and killed."""

import asyncio
from contextlib import suppress
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import log_in, play, start_game
from tests.support.random_games import random_game
from tests.support.server import COMMANDS, Server

GAMES = 100


class Match:
    def __init__(self, seed):
        self.ucis = [move.uci() for move in random_game(Random(seed), 70).move_stack][:-1]
        self.acknowledged = 0

    async def begin(self, server):
        self.players = [await log_in(server), await log_in(server)]
        await start_game(*self.players, clock={"initial": 600, "increment": 0})

    async def play_until_cut_off(self):
        with suppress(ConnectionClosed):
            for ply, uci in enumerate(self.ucis, 1):
                assert (await self.players[1 - ply % 2].try_move(uci, ply=ply))["error"] is None
                self.acknowledged = ply

    async def resume(self, server):
        self.players = [await log_in(server, token=player.token) for player in self.players]
        for player in self.players:
            stored = (await player.expect("GameS2C"))["moves"]
            assert stored in (self.ucis[: self.acknowledged], self.ucis[: self.acknowledged + 1])
        # The move that was in flight is sent again, whether or not it was stored.
        for ply in range(self.acknowledged + 1, min(self.acknowledged + 2, len(self.ucis)) + 1):
            result = await self.players[1 - ply % 2].try_move(self.ucis[ply - 1], ply=ply)
            assert result["error"] is None


@pytest.mark.parametrize("command", COMMANDS)
async def test_kill_9_amid_100_games_loses_no_acknowledged_move(tmp_path, command):
    matches = [Match(seed) for seed in range(GAMES)]
    with Server(tmp_path, command) as server:
        await asyncio.gather(*(match.begin(server) for match in matches))
        playing = asyncio.gather(*(match.play_until_cut_off() for match in matches))
        while sum(match.acknowledged for match in matches) < 15 * GAMES and not playing.done():  # noqa: ASYNC110
            await asyncio.sleep(0.001)
        server.kill()
        await playing
        assert sum(match.acknowledged < len(match.ucis) for match in matches) > GAMES / 2

        server.start()
        assert server.sql("SELECT count(*) FROM games_presence") == [(0,)]
        await asyncio.gather(*(match.resume(server) for match in matches))


@pytest.mark.parametrize("command", COMMANDS)
async def test_a_restart_ends_no_game_and_its_downtime_is_not_charged(tmp_path, command):
    with Server(tmp_path, command) as server:
        white, black = await log_in(server), await log_in(server)
        await start_game(white, black, clock={"initial": 60, "increment": 0})
        await play(white, black, "e2e4", "e7e5")
        await asyncio.to_thread(server.stop)
        await asyncio.sleep(6)
        server.start()
        white, black = [await log_in(server, token=player.token) for player in (white, black)]
        clocks = (await black.expect("GameS2C"))["clocks"]
        assert 74_000 < clocks["white"] <= 80_000
        assert clocks["black"] == 70_000
        assert (await play(white, black, "g1f3"))["ply"] == 3
