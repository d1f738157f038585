"""Checks a finished match from its record alone."""

import json
import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import accumulate, chain, islice, pairwise
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from games.rules.backgammon import dice, events, signing
from games.rules.backgammon.match import Match
from games.rules.backgammon.record import MatchRecord
from games.rules.game import SEATS, Refusal, with_seat

MAX_MEGABYTES = 8
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024


class Check(IntEnum):
    """In the order that they are made."""

    SHAPE = 1
    HASHES = 2
    SERVER_SIGNATURE = 3
    PLAYER_SIGNATURES = 4
    LINKS = 5
    DICE = 6
    RULES = 7
    RESULT = 8
    TIMES = 9


class Unsound(Exception):
    def __init__(self, check: Check, reason: str, event: int | None = None) -> None:
        super().__init__(f"event {event}: {reason}" if event else reason)
        self.check = check
        self.event = event  # counted from 1, by its place in the record


class Verdict(NamedTuple):
    signed_through: tuple[int, int]  # the last event that each seat signed, or 0
    complete: bool  # both signed the last event
    unsigned: list[events.BySeat]  # actions for which there is only the server's word


def read(data: bytes) -> MatchRecord:
    """Raises Unsound for anything that has not the shape of a record."""
    if len(data) > MAX_BYTES:
        raise Unsound(Check.SHAPE, f"it is larger than {MAX_MEGABYTES} MB")
    try:
        text = data.decode(json.detect_encoding(data))
        # msgspec stops at the first thing that is out of place, but lets a key be repeated.
        record = msgspec.json.decode(text, type=MatchRecord)
        json.loads(text, object_pairs_hook=_refuse_repeats, parse_int=_refuse_huge)
    except RecursionError:
        raise Unsound(Check.SHAPE, "it is nested more deeply than a record is") from None
    except (msgspec.DecodeError, ValueError) as error:
        # The message may quote the file.
        reason = f"it is not a match record: {ascii(str(error))[1:-1]:.300}"
        place = re.search(r" - at `\$\.events\[(\d{1,9})\][^`]*`\Z", str(error))
        raise Unsound(Check.SHAPE, reason, int(place[1]) + 1 if place else None) from None
    return record


def verify(record: MatchRecord, server_key: str | None = None) -> Verdict:
    """Raises Unsound at the first check that fails. Without `server_key`, any key will do."""
    for fault in _faults(record, server_key):
        raise fault
    first, second = (
        max((n for n, sig in enumerate(sigs, 1) if sig), default=0) for sigs in record.sigs
    )
    unsigned: list[events.BySeat] = [
        event
        for event in record.events
        if isinstance(event, events.BySeat)
        and event.n > (first, second)[event.seat]
        and not (isinstance(event, events.Forfeit) and event.reason != "resigned")
    ]
    return Verdict((first, second), first == second == len(record.events), unsigned)


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    seen = set()
    for key, _value in pairs:
        if key in seen:
            raise ValueError(f"an object has the key `{key}` twice")
        seen.add(key)


def _refuse_huge(digits: str) -> None:
    if abs(int(digits)) >= 2**53:
        raise ValueError("a number is 2^53 or more")


def _faults(record: MatchRecord, server_key: str | None) -> Iterator[Unsound]:
    """Only the first means anything, and no more work is done than it takes to find it."""
    if any(len(sigs) != len(record.events) for sigs in record.sigs):
        reason = "`sigs` does not have one entry for each seat and event"
        yield Unsound(Check.SHAPE, reason, next((f.event for f in _numbers(record)), None))
    h0 = signing.header_hash(record.header)
    if h0.hex() != record.h0:
        yield Unsound(Check.HASHES, "`h0` is not the hash of the header")
    if not record.header.tips_differ:
        yield Unsound(Check.HASHES, "two chains have the same tip")

    hashes = list(accumulate(record.events, signing.event_hash, initial=h0))
    numbers, signatures = _numbers(record), _signatures(record, hashes)
    links, rolls, replay = _links(record), _dice(record, h0), _replay(record)
    if hashes[-1].hex() != record.head:
        # An event was changed, and the other checks can tell which.
        firsts = [
            f for each in (numbers, links, rolls, replay, signatures) for f in islice(each, 1)
        ]
        yield from sorted((fault for fault in firsts if fault.event), key=lambda f: f.event or 0)
        yield Unsound(Check.HASHES, "`head` is not the hash of the events")
    origin, acks = _origin(record, server_key), _acks(record, h0)
    yield from chain(numbers, origin, acks, signatures, links, rolls, replay, _times(record))


def _numbers(record: MatchRecord) -> Iterator[Unsound]:
    for n, event in enumerate(record.events, 1):
        if event.n != n:
            yield Unsound(Check.HASHES, f"it is numbered {event.n}", n)


def _origin(record: MatchRecord, server_key: str | None) -> Iterator[Unsound]:
    pub = record.header.server.pub
    if not signing.verifies(pub, signing.record_message(record.unsigned), record.server_sig):
        yield Unsound(Check.SERVER_SIGNATURE, "the server's signature is wrong")
    if server_key not in (None, pub):
        yield Unsound(Check.SERVER_SIGNATURE, f"it is signed by another server, {pub}")


def _acks(record: MatchRecord, h0: bytes) -> Iterator[Unsound]:
    ended_in_handshake = [type(event) for event in record.events] == [events.Forfeit]
    for seat, (player, ack) in enumerate(zip(record.header.players, record.acks, strict=True)):
        if ack and not (player.pub and signing.verifies(player.pub, signing.ack_message(h0), ack)):
            yield Unsound(Check.PLAYER_SIGNATURES, f"seat {seat}'s ack of the header is wrong")
        if player.pub and not ack and not ended_in_handshake:
            yield Unsound(Check.PLAYER_SIGNATURES, f"seat {seat}'s ack of the header is missing")


def _signatures(record: MatchRecord, hashes: list[bytes]) -> Iterator[Unsound]:
    for n, hashed in enumerate(hashes[1:], 1):
        for seat in SEATS:
            pub, sig = record.header.players[seat].pub, record.sigs[seat][n - 1]
            if sig and not (pub and signing.verifies(pub, signing.event_message(hashed), sig)):
                yield Unsound(Check.PLAYER_SIGNATURES, f"seat {seat}'s signature is wrong", n)


# `Match.after` checks links and dice too, but cannot go past an event that the rules refuse.


class _Latest(NamedTuple):
    links: tuple[str, str]
    server_link: str

    def after(self, event: events.Signed) -> "_Latest":
        if isinstance(event, events.NewGame):
            return _Latest(event.x, event.s)
        if isinstance(event, events.Roll):
            return _Latest(with_seat(self.links, event.seat, event.x), event.s)
        return self


def _reveals(record: MatchRecord) -> Iterator[tuple[int, events.Signed, _Latest, _Latest]]:
    """Each event with its number, and the chains' latest links before it and after it."""
    first, second = record.header.players
    latest = _Latest((first.tip, second.tip), record.header.server.tip)
    for n, event in enumerate(record.events, 1):
        before, latest = latest, latest.after(event)
        yield n, event, before, latest


def _links(record: MatchRecord) -> Iterator[Unsound]:
    for n, event, before, after in _reveals(record):
        if isinstance(event, events.NewGame | events.Roll):
            for seat in (event.seat,) if isinstance(event, events.Roll) else SEATS:
                if not dice.follows(after.links[seat], before.links[seat]):
                    yield Unsound(Check.LINKS, f"seat {seat}'s link is off its chain", n)
            if not dice.follows(after.server_link, before.server_link):
                yield Unsound(Check.LINKS, "the server's link is off its chain", n)


def _dice(record: MatchRecord, h0: bytes) -> Iterator[Unsound]:
    for n, event, _before, latest in _reveals(record):
        match event:
            case events.Roll() if event.dice != dice.roll(h0, *latest):
                yield Unsound(Check.DICE, "the dice are not those that the links give", n)
            case events.Open() if (event.dice, event.ties) != dice.opening_roll(h0, *latest):
                yield Unsound(Check.DICE, "the opening roll is not the one that the links give", n)


def _replay(record: MatchRecord) -> Iterator[Unsound]:
    match = Match.begin(record.header)
    for n, event in enumerate(record.events, 1):
        try:
            match = replace(match, ms=0).after(event)  # times are checked last
        except Refusal as refusal:
            yield Unsound(Check.RULES, f"the rules refuse it: {refusal}", n)
            return
    if match.outcome is None:
        yield Unsound(Check.RESULT, "the match is not finished")
    elif match.outcome != record.result:
        yield Unsound(Check.RESULT, "`result` is not what the events lead to")


def _times(record: MatchRecord) -> Iterator[Unsound]:
    for earlier, event in pairwise(record.events):
        if event.ms < earlier.ms:
            yield Unsound(Check.TIMES, "its time is before that of the last event", event.n)
