"""The server's CPU for a turn of backgammon: a roll, a play and their four signatures."""

import argparse
import asyncio
from contextlib import ExitStack
from random import Random
from secrets import token_bytes
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import msgspec
import uvloop
from nacl.signing import SigningKey

from benchmarks import __main__ as chess
from benchmarks.client import TIMEOUT_S, Client
from benchmarks.players import Pair, script
from benchmarks.servers import RELAY, SITES, Server, running
from games.rules.backgammon import signing
from games.rules.backgammon.dice import Chain

TURNS = 30  # of each match in a round: more at this speed would empty the message bucket
LINKS = 64
AT_ONCE = 25


class Player(Client):
    """It signs the hashes that it is given, as no real client may, to spare the shared cores."""

    def __init__(self, match: "Match") -> None:
        super().__init__()
        self._match = match
        self._key = SigningKey.generate()
        self._waiting: dict[str, asyncio.Future[Any]] = {}
        self.state: dict[str, Any] = {}

    def say(self, t: str, **fields: Any) -> None:
        self.send(msgspec.json.encode({"t": t, **fields}))

    def next(self, t: str) -> asyncio.Future[Any]:
        self._waiting[t] = asyncio.get_running_loop().create_future()
        return self._waiting[t]

    async def join(self, port: int) -> None:
        welcomed = self.next("welcome")
        await self.connect(port, "")
        welcome = await welcomed
        login = signing.login_message(
            welcome["challenge"], f"127.0.0.1:{port}", welcome["serverKey"]
        )
        self._proof = {"pub": signing.public_key(self._key), "sig": signing.sign(self._key, login)}

    async def hello(self) -> None:
        self._chain, self._spent = Chain(token_bytes(32), LINKS), 0
        self.say("hello", tip=self._chain.tip, **self._proof)
        await self.next("identity")

    def on_payload(self, payload: bytes) -> None:
        if payload.startswith(b'{"t":"lobby"'):
            return
        message = msgspec.json.decode(payload)
        match message["t"]:
            case "event":
                self.state = message["state"]
                signed = signing.event_message(bytes.fromhex(message["hash"]))
                self.say("sig", n=message["ev"]["n"], sig=signing.sign(self._key, signed))
                self._match.heard(self, message["ev"])
            case "handshake":
                signed = signing.ack_message(bytes.fromhex(message["h0"]))
                self.say("ack", sig=signing.sign(self._key, signed))
            case "need-entropy":
                self.say("entropy", x=self._link())
            case "error":
                self._match.done.set_exception(RuntimeError(message["message"]))
        if waiting := self._waiting.pop(message["t"], None):
            waiting.set_result(message)

    def _link(self) -> str:
        self._spent += 1
        return self._chain.link(self._spent)

    @property
    def on_turn(self) -> bool:
        return bool(self.state["game"]["turn"] == self.state["you"])

    def act(self, random: Random) -> None:
        legal = self.state["game"]["legal"]
        action = (
            {"type": "play", "hops": random.choice(legal)}
            if legal
            else {"type": "roll", "x": self._link()}
        )
        self.say("action", action=action, expect=self.state["eventCount"])


class Match:
    def __init__(self, server: Server, number: int) -> None:
        self.players = [Player(self), Player(self)]
        self.latencies_s: list[float] = []
        self._ports = server.ports
        self._random = Random(number)

    async def connect(self) -> None:
        for seat, player in enumerate(self.players):
            await player.join(self._ports[seat % len(self._ports)])

    async def begin(self) -> None:
        """As far as the roll that follows the opening play."""
        seeker, taker = self.players
        await asyncio.gather(seeker.hello(), taker.hello())
        self._last, self.done = 3, asyncio.get_running_loop().create_future()
        seeker.say("seek", matchLength=7, private=True)
        taker.say("join", id=(await seeker.next("seeking"))["id"])
        await asyncio.wait_for(self.done, TIMEOUT_S)

    async def play(self) -> None:
        self._last, self.done = 3 + 2 * TURNS, asyncio.get_running_loop().create_future()
        self._act(self._next)
        await asyncio.wait_for(self.done, TIMEOUT_S)

    def heard(self, player: Player, event: dict[str, Any]) -> None:
        if event["n"] > self._last or not player.on_turn:
            return
        if event["n"] > 3:
            self.latencies_s.append(perf_counter() - self._sent_at)
        if event["n"] < self._last:
            self._act(player)
        else:
            self._next = player
            self.done.set_result(None)

    def _act(self, player: Player) -> None:
        self._sent_at = perf_counter()
        player.act(self._random)

    async def end(self) -> None:
        records = [player.next("record") for player in self.players]
        self.players[0].say("abandon")
        for ending in await asyncio.gather(*records):
            assert all(all(sigs) for sigs in ending["record"]["sigs"]), "A signature was lost."


async def in_groups(matches: list[Match], method: str) -> None:
    for start in range(0, len(matches), AT_ONCE):
        await asyncio.gather(*(getattr(match, method)() for match in matches[start:][:AT_ONCE]))


async def play_round(server: Server, matches: list[Match]) -> tuple[float, float]:
    """CPU seconds for a turn, and to start and end a match."""
    at_first = server.cpu_s()
    await in_groups(matches, "begin")
    await asyncio.sleep(3)  # for the buckets to fill
    before = server.cpu_s()
    await asyncio.gather(*(match.play() for match in matches))
    await asyncio.sleep(1)  # for the last batch of signatures
    playing_s = server.cpu_s() - before
    await in_groups(matches, "end")
    rest_s = server.cpu_s() - at_first - playing_s
    await asyncio.sleep(2)
    return playing_s / len(matches) / TURNS, rest_s / len(matches)


async def run(relay: Server, sites: list[Server], count: int, rounds: int) -> None:
    floor = chess.Trial(relay, [Pair(relay, n) for n in range(count)], 0)
    scripts = [script(Random(1), 100)]
    matches = {site.name: [Match(site, n) for n in range(count)] for site in sites}
    results: dict[str, list[tuple[float, float]]] = {site.name: [] for site in sites}
    for site in sites:
        await in_groups(matches[site.name], "connect")
    for _round in range(rounds):
        await chess.play_round(floor, scripts, 0)
        for site in sites:
            results[site.name].append(await play_round(site, matches[site.name]))

    print(f"The relay takes {median(floor.move_cpu_s) * 1000:.3f} ms of CPU for a frame.\n")
    print("| Server | CPU ms a turn | x relay's six frames | p50 ms | p99 ms | To start and end |")
    print("|---" + "|--:" * 5 + "|")
    for name, measured in results.items():
        turns_s, rests_s = zip(*measured, strict=True)
        ratio = median(own / (6 * f) for own, f in zip(turns_s, floor.move_cpu_s, strict=True))
        cuts = quantiles([each for match in matches[name] for each in match.latencies_s], n=100)
        print(
            f"| {name} | {median(turns_s) * 1000:.2f} | {ratio:.1f} | {cuts[49] * 1000:.0f} "
            f"| {cuts[98] * 1000:.0f} | {median(rests_s) * 1000:.0f} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.backgammon", description=__doc__)
    parser.add_argument("--servers", nargs="+", choices=SITES, default=SITES)
    parser.add_argument("--matches", type=int, default=200, help="played at once")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with ExitStack() as stack:
        relay, *sites = (stack.enter_context(running(name)) for name in (RELAY, *options.servers))
        uvloop.run(run(relay, sites, options.matches, options.rounds))


if __name__ == "__main__":
    main()
