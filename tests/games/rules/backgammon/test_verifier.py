import json
from copy import deepcopy
from functools import reduce
from hashlib import sha256
from operator import getitem
from random import Random

import msgspec
import pytest

from games.rules.backgammon import actions, verifier
from games.rules.backgammon.verifier import Check, Unsound
from tests.support.gammon_client import canonical, tagged
from tests.support.matches import Contest, random_record


def verdict(record, server_key=None):
    return verifier.verify(verifier.read(json.dumps(record).encode()), server_key)


def fault(record, server_key=None):
    with pytest.raises(Unsound) as caught:
        verdict(record, server_key)
    return caught.value.check, caught.value.event


def record_of(contest):
    return json.loads(msgspec.json.encode(contest.sealed()))


def resealed(record, contest, *, players_too=False):
    """As a dishonest server would leave it, or everyone in league. Written from the protocol."""

    def sign(key, tag, body):
        return key.sign(tagged(tag, body)).signature.hex()

    head = sha256(tagged("header", canonical(record["header"]))).digest()
    record["h0"] = head.hex()
    if players_too:
        record["acks"] = [sign(key, "ack", head) for key in contest.keys]
        record["sigs"] = [[], []]
    for event in record["events"]:
        head = sha256(tagged("event", head + canonical(event))).digest()
        for key, sigs in zip(contest.keys, record["sigs"], strict=True):
            sigs += [sign(key, "sig", head)] if players_too else []
    record["head"] = head.hex()
    del record["serverSig"]
    record["serverSig"] = sign(contest.server_key, "record", sha256(canonical(record)).digest())
    return record


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path


def changed(record, path, new=None):
    """With one field made different, and where possible still of the right shape."""
    record = deepcopy(record)
    parent = reduce(getitem, path[:-1], record)
    old = parent[path[-1]]
    if new is None:
        if isinstance(old, str):
            new = old[:-1] + ("1" if old.endswith("0") else "0")
        else:
            new = not old if isinstance(old, bool) else old - 1 if old else 1
    parent[path[-1]] = new
    return record


def numbers_of(record, kind):
    return [event["n"] for event in record["events"] if event["type"] == kind]


@pytest.fixture(scope="module")
def contest():
    """Short, and with every kind of event."""
    for seed in range(1000):
        contest = Contest(seed, match_length=11, beavers=True, auto_double_cap=1)
        contest.play_until(lambda contest: contest.match.count >= 36, eventful=0.5)
        if not contest.state.over:
            contest.act(actions.Abandon(0))
        if len(set(map(type, contest.state.log))) == 12:
            return contest
    raise AssertionError("no seed gave every kind of event")


@pytest.fixture
def record(contest):
    return record_of(contest)


@pytest.mark.parametrize("seed", range(12))
def test_a_seeded_match_verifies_until_any_field_is_changed(seed):
    record = random_record(seed)
    last = len(record["events"])
    assert verdict(record, record["header"]["server"]["pub"]) == ((last, last), True, [])
    for path in Random(seed).sample(list(leaves(record)), 5):
        fault(changed(record, path))


def test_every_field_is_covered_and_a_changed_event_is_named(record):
    for path in leaves(record):
        _check, event = fault(changed(record, path))
        if path[0] == "events":
            assert event == path[1] + 1, path


def test_the_server_cannot_change_a_field_by_signing_again(contest, record):
    assert resealed(deepcopy(record), contest) == record
    for path in leaves(record):
        if path[0] not in ("h0", "head", "serverSig"):
            _check, event = fault(resealed(changed(record, path), contest))
            assert path[0] != "events" or event == path[1] + 1, path


def test_not_even_everyone_in_league_can_change_a_link_or_the_dice(contest, record):
    for path in leaves(record["events"], ("events",)):
        wanted = {"x": Check.LINKS, "s": Check.LINKS, "dice": Check.DICE, "ties": Check.DICE}
        if path[2] in wanted:
            was = reduce(getitem, path, record)
            forged = changed(record, path, was % 6 + 1 if path[2] == "dice" else None)
            found = fault(resealed(forged, contest, players_too=True))
            assert found == (wanted[path[2]], path[1] + 1), path


def test_the_checks_are_made_in_order(contest, record):
    """Each fault hides those added before it, although they are at earlier events."""
    play, (*_earlier, roll, last_roll) = numbers_of(record, "play")[1], numbers_of(record, "roll")
    events = record["events"]

    def signed_by_all():
        return fault(resealed(record, contest, players_too=True))

    events[0]["ms"] = events[1]["ms"] + 1
    assert signed_by_all() == (Check.TIMES, 2)
    record["result"]["winner"] ^= 1
    assert signed_by_all() == (Check.RESULT, None)
    events[play - 1]["hops"] = []
    assert signed_by_all() == (Check.RULES, play)
    events[roll - 1]["dice"][0] = events[roll - 1]["dice"][0] % 6 + 1
    assert signed_by_all() == (Check.DICE, roll)
    events[last_roll - 1]["s"] = "0" * 64
    assert signed_by_all() == (Check.LINKS, last_roll)
    record["sigs"][1][-1] = record["sigs"][0][-1]
    assert fault(resealed(record, contest)) == (Check.PLAYER_SIGNATURES, len(events))
    assert fault(record, server_key="0" * 64) == (Check.SERVER_SIGNATURE, None)
    events[-1]["n"] += 1
    assert fault(resealed(record, contest), "0" * 64) == (Check.HASHES, len(events))
    assert fault(record | {"v": 2}) == (Check.SHAPE, None)


def test_with_no_signatures_a_wrong_head_is_still_traced_to_its_event(contest, record):
    record["sigs"] = [[None] * len(record["events"])] * 2
    resealed(record, contest)
    play = numbers_of(record, "play")[2]
    assert fault(changed(record, ("events", play - 1, "hops"), [])) == (Check.RULES, play)
    assert fault(changed(record, ("events", -1, "ms"), 10**9)) == (Check.HASHES, None)


def test_a_dropped_event_is_named(record):
    del record["events"][6]
    assert fault(record) == (Check.SHAPE, 7)
    del record["sigs"][0][6], record["sigs"][1][6]
    assert fault(record) == (Check.HASHES, 7)


def test_a_match_must_end_with_its_last_event(contest, record):
    forfeit = record["events"][-1]
    record["events"].append(forfeit | {"n": forfeit["n"] + 1})
    assert fault(resealed(record, contest, players_too=True)) == (Check.RULES, forfeit["n"] + 1)
    for kept in (5, 0):
        del record["events"][kept:]
        assert fault(resealed(record, contest, players_too=True)) == (Check.RESULT, None)


def test_equal_tips_are_refused(contest, record):
    record["header"]["server"]["tip"] = record["header"]["players"][0]["tip"]
    assert fault(resealed(record, contest, players_too=True)) == (Check.HASHES, None)


def test_only_a_forfeit_in_the_handshake_needs_no_ack(contest, record):
    record["acks"][1] = None
    assert fault(resealed(record, contest)) == (Check.PLAYER_SIGNATURES, None)
    left = Contest(1)
    left.act(actions.Abandon(1))
    assert record_of(left)["acks"] == [None, None]
    assert verdict(record_of(left)).complete


def test_a_seat_with_no_key_signs_nothing():
    contest = Contest(1, match_length=1, keyed=(True, False)).play_until()
    record = record_of(contest)
    found = verdict(record)
    assert (found.signed_through, found.complete) == ((len(record["events"]), 0), False)
    assert [e.n for e in found.unsigned] == [e["n"] for e in record["events"] if e.get("seat") == 1]
    record["sigs"][1][3] = record["sigs"][0][3]
    assert fault(resealed(record, contest)) == (Check.PLAYER_SIGNATURES, 4)


def test_a_signature_covers_the_gaps_before_it_and_nothing_after(contest, record):
    last = len(record["events"])
    record["sigs"][0] = [None] * 19 + [record["sigs"][0][19]] + [None] * (last - 20)
    found = verdict(resealed(record, contest))
    later = [event["n"] for event in record["events"][20:] if event.get("seat") == 0]
    assert found.signed_through == (20, last)
    assert not found.complete
    assert [event.n for event in found.unsigned] == later
    record["events"][-1]["reason"] = record["result"]["reason"] = "timeout"
    record["sigs"][1][-1] = None
    assert [event.n for event in verdict(resealed(record, contest)).unsigned] == later[:-1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('{"v": 1,', '{"v": true,'),
        ('{"v": 1,', '{"v": 1.0,'),
        ('{"v": 1,', '{"v": 1, "v": 1,'),
        ('{"v": 1,', '{"v": 1, "\\u0076": 1,'),
        ('{"v": 1,', '{"v": 1, "note": "",'),
        ('{"v": 1,', "{"),
        ('"n": 1,', '"n": true,'),
        ('"n": 1,', '"n": 1e0,'),
        ('"n": 1,', '"n": "1",'),
        ('"n": 1,', '"n": NaN,'),
        ('"n": 1,', '"n": 1, "type": "newgame",'),
        ('"seat": 0', '"seat": false'),
        ('"beavers": true', '"beavers": 1'),
        ('"die": ', '"hit": true, "die": '),
        ('"die": ', f'"die": {2**53}'),
        ('"die": ', '"die": ' + "9" * 5000),
        ('"bg1"', '"bg2"'),
        ('"matchId": "', '"matchId": "\\ud800'),
        ('"n": 1,', '"n": 1, "\\u001b[2J": 0,'),
    ],
    ids=lambda text: text[:24],
)
def test_anything_but_the_exact_shape_is_refused(record, old, new):
    text = json.dumps(record)
    assert old in text
    with pytest.raises(Unsound) as caught:
        verifier.read(text.replace(old, new, 1).encode())
    assert caught.value.check is Check.SHAPE
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a match record"),
        (b"null", "not a match record"),
        (b"\xff\x80\x80 prose", "not a match record"),
        (b"[" * 1_000_000, "not a match record"),
        (b'{"events": [{"x": ' + b"[" * 1_000_000, "nested more deeply"),
        (b" " * (verifier.MAX_BYTES + 1), "larger than 8 MB"),
    ],
    ids=["empty", "null", "bytes", "nested", "nested-in-an-event", "huge"],
)
def test_what_is_no_record_is_refused(data, reason):
    with pytest.raises(Unsound, match=reason):
        verifier.read(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_does_not_matter_how_the_file_was_saved(record, encoding):
    text = json.dumps(record, indent=2, sort_keys=True).replace("\n", "\r\n") + "\r\n"
    assert verifier.verify(verifier.read(text.encode(encoding))) == verdict(record)
