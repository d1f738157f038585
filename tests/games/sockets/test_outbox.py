import asyncio
from random import Random

import pytest

from games.sockets import limits
from games.sockets.outbox import Outbox

KILOBYTE = "x" * 1024
ROOM = limits.MAX_OUTBOX_SIZE // len(KILOBYTE)


class Peer:
    def __init__(self, at_once=False):
        self.got = []
        self.reading = asyncio.Event()
        self.reading.set()
        self.closings = []
        write = self.write if at_once else None
        self.outbox = Outbox(self.send, write, lambda: self.closings.append(len(self.got)))

    def write(self, text):
        if self.reading.is_set():
            self.got.append(text)
        return self.reading.is_set()

    async def send(self, message):
        await self.reading.wait()
        self.got.append(message.get("text") or (message["code"], message["reason"]))


@pytest.fixture
async def peer():
    peer = Peer()
    yield peer
    if not peer.outbox.closed:
        await peer.outbox.finish()


async def test_frames_go_in_order_and_the_first_close_goes_last(peer):
    peer.outbox.put("a")
    await asyncio.sleep(0)
    peer.outbox.put("b")
    peer.outbox.close(limits.KICKED)
    peer.outbox.put("too late")
    peer.outbox.close(limits.RESTARTING)
    await peer.outbox.finish()
    assert peer.got == ["a", "b", (4001, "kicked")]
    assert peer.closings == [1]


async def test_a_frame_is_written_at_once_again_when_the_backlog_has_gone():
    peer = Peer(at_once=True)
    peer.outbox.put("a")
    peer.reading.clear()
    peer.outbox.put("b")
    peer.reading.set()
    peer.outbox.put("c")
    assert peer.got == ["a"]
    await asyncio.sleep(0)
    peer.outbox.put("d")
    assert peer.got == ["a", "b", "c", "d"]


@pytest.mark.parametrize("seed", range(5))
async def test_frames_keep_their_order_however_the_reader_stops_and_starts(seed):
    random, peer = Random(seed), Peer(at_once=True)
    frames = [str(n) for n in range(500)]
    for frame in frames:
        random.choice([peer.reading.set, peer.reading.set, peer.reading.clear])()
        peer.outbox.put(frame)
        if random.random() < 0.5:
            await asyncio.sleep(0)
    peer.reading.set()
    peer.outbox.close(limits.KICKED)
    await peer.outbox.finish()
    assert peer.got == [*frames, (4001, "kicked")]


async def test_a_reader_who_keeps_up_may_be_sent_any_amount(peer):
    for _n in range(3 * ROOM):
        peer.outbox.put(KILOBYTE)
        await asyncio.sleep(0)
    assert len(peer.got) == 3 * ROOM
    assert not peer.outbox.closed


async def test_a_reader_who_falls_behind_loses_the_backlog_and_is_closed(peer):
    for _n in range(ROOM):
        peer.outbox.put(KILOBYTE)
    assert not peer.outbox.closed
    peer.outbox.put("x")
    await peer.outbox.finish()
    assert peer.got == [(1008, "too slow")]


async def test_finishing_gives_up_on_a_stalled_reader(peer, monkeypatch):
    monkeypatch.setattr(limits, "CLOSE_TIMEOUT_S", 0.01)
    peer.reading.clear()
    peer.outbox.put("a")
    peer.outbox.close(limits.KICKED)
    await peer.outbox.finish()
    peer.reading.set()
    await asyncio.sleep(0.01)
    assert peer.got == []


async def test_nothing_more_is_sent_to_a_peer_that_has_gone():
    tried = []

    async def send(message):
        tried.append(message["text"])
        raise ConnectionResetError

    outbox = Outbox(send, None, on_close=lambda: None)
    outbox.put("a")
    outbox.put("b")
    outbox.close(limits.KICKED)
    await outbox.finish()
    assert tried == ["a"]
