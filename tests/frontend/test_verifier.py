"""Records that the server's code made, checked by the browser's."""

import json
from base64 import b64encode
from copy import deepcopy

import msgspec
import pytest

from games.rules.backgammon import actions, signing
from tests.support.matches import Contest, random_record


@pytest.fixture
def verify(ask):
    """Takes records, or files' bytes."""

    def verdicts(*records):
        files = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in records]
        return ask("verify", [b64encode(file).decode() for file in files])

    return verdicts


@pytest.fixture(scope="module")
def contest():
    contest = Contest(1).play_until(lambda contest: contest.match.count >= 5, eventful=0)
    contest.act(actions.Abandon(0))
    return contest


@pytest.fixture
def record(contest):
    """newgame, open, play, roll, play, forfeit."""
    return as_record(contest)


def as_record(contest):
    return msgspec.json.decode(msgspec.json.encode(contest.sealed()))


def resealed(record, contest, *, rehashed=False):
    """As a dishonest server could make it: with no player's signature on any changed event."""
    record = {key: value for key, value in deepcopy(record).items() if key != "serverSig"}
    if rehashed:
        head = bytes.fromhex(record["h0"])
        for event in record["events"]:
            head = signing.event_hash(head, event)
        record |= {"head": head.hex(), "sigs": [[None] * len(record["events"])] * 2}
    return record | {"serverSig": signing.sign(contest.server_key, signing.record_message(record))}


def variants(value):
    """Each way to change one field."""
    if isinstance(value, dict):
        yield value | {"extra": 1}
        for key, field in value.items():
            yield {other: each for other, each in value.items() if other != key}
            yield from (value | {key: changed} for changed in variants(field))
    elif isinstance(value, list):
        yield value[:-1] if value else [None]
        for index, item in enumerate(value):
            yield from ([*value[:index], each, *value[index + 1 :]] for each in variants(item))
    elif isinstance(value, str):
        yield ("1" if value[0] == "0" else "0") + value[1:]
    else:
        yield 0 if value is None else not value if isinstance(value, bool) else value ^ 1


def test_seeded_matches_are_sound_and_complete(verify):
    records = [random_record(seed, match_length=1) for seed in range(2)]
    for record, verdict in zip(records, verify(*records), strict=True):
        count = len(record["events"])
        assert (verdict["complete"], verdict["signedThrough"]) == (True, [count, count])
        assert verdict["checked"]["signatures"] == 2 * count + 3


def test_a_change_to_any_field_fails(verify, record):
    changed = list(variants(record))
    assert len(changed) > 150
    assert [each for each in verify(*changed) if "fault" not in each] == []


def test_the_first_bad_event_is_named(verify, record, contest):
    def with_event(n, /, **fields):
        changed = deepcopy(record)
        changed["events"][n - 1] |= fields
        return changed

    first_die, second_die = record["events"][3]["dice"]
    forgeries = {
        ("dice", 2): with_event(2, ties=record["events"][1]["ties"] + 1),
        ("dice", 4): with_event(4, dice=[first_die % 6 + 1, second_die]),
        ("link", 4): with_event(4, s="00" * 32),
        ("link", 1): with_event(1, x=record["events"][0]["x"][::-1]),
        ("rules", 3): with_event(3, hops=[]),
        ("numbering", 5): with_event(5, n=6),
        ("time", 6): with_event(6, ms=0),
        ("shape", 6): with_event(6, seat=True),
    }
    expected = [{"fault": kind, "n": n} for kind, n in forgeries]
    assert verify(*forgeries.values()) == expected
    assert (
        verify(*(resealed(each, contest, rehashed=True) for each in forgeries.values())) == expected
    )
    later = with_event(5, ms=record["events"][4]["ms"] - 1)
    assert verify(later) == [{"fault": "signature", "n": 5}]


def test_the_servers_signature_excuses_nothing(verify, record, contest):
    events = record["events"]
    forgeries = [
        resealed(record | {"acks": [None, record["acks"][1]]}, contest),
        resealed(record | {"sigs": record["sigs"][::-1]}, contest),
        resealed(record | {"result": record["result"] | {"winner": 0}}, contest),
        resealed(record | {"events": events[:-1]}, contest, rehashed=True),
        resealed(record | {"events": [*events, events[-1] | {"n": 7}]}, contest, rehashed=True),
    ]
    kinds = [verdict["fault"] for verdict in verify(*forgeries)]
    assert kinds == ["ack", "signature", "result", "result", "rules"]


def test_a_key_of_small_order_signs_nothing(verify, record):
    identity = "01" + "00" * 31
    record["header"]["server"]["pub"] = identity
    head = h0 = signing.header_hash(record["header"])
    for event in record["events"]:
        head = signing.event_hash(head, event)
    record |= {"h0": h0.hex(), "head": head.hex(), "serverSig": identity + "00" * 32}
    assert verify(record) == [{"fault": "server_signature", "n": None}]


def test_missing_signatures_leave_a_partial_record(verify, record, contest):
    record["sigs"][0][1:] = [None] * 5
    (verdict,) = verify(resealed(record, contest))
    own_actions = [event["n"] for event in record["events"] if event.get("seat") == 0]
    assert (verdict["complete"], verdict["signedThrough"]) == (False, [1, 6])
    assert verdict["unsigned"] == own_actions


def test_a_keyless_seat_and_a_handshake_forfeit_need_no_ack(verify):
    keyless = Contest(2, keyed=(True, False)).play_until(lambda contest: contest.match.count)
    unacked = Contest(3)
    for contest in (keyless, unacked):
        contest.act(actions.Abandon(0))
    verdicts = verify(as_record(keyless), as_record(unacked))
    assert [verdict["signedThrough"] for verdict in verdicts] == [[3, 0], [1, 1]]


def test_files_are_read_strictly(verify, record):
    text = json.dumps(record).encode()
    files = {
        b"\xef\xbb\xbf" + json.dumps(record, indent=2).replace("\n", "\r\n").encode(): None,
        text.replace(b'"v": 1', b'"v": 1.0'): "shape",
        text.replace(b'"v": 1', b'"v": 1e0'): "shape",
        text.replace(b'"v": 1', b'"v": 2, "\\u0076": 1'): "shape",
        text.replace(b'"v": 1', b'"v": 1, "__proto__": 1'): "shape",
        text.replace(b'"open"', b'"constructor"'): "shape",
        b"null": "shape",
        b"": "not_json",
        text[:-1]: "not_json",
        text.decode().encode("utf-16"): "not_json",
        b"Dear diary: 1. e4": "not_json",
        b"[" * 1_000_000: "too_large",
        text + b" " * 2**23: "too_large",
    }
    assert [verdict.get("fault") for verdict in verify(*files)] == list(files.values())
