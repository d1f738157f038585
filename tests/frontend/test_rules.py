"""The browser's rules, hashes and dice, against known answers and against the server's."""

import json
from hashlib import sha256
from itertools import permutations
from random import Random

import msgspec
from nacl.signing import SigningKey

from accounts.keys import to_jwk
from benchmarks.legal_plays import cases
from games.rules.backgammon import board, signing
from games.rules.backgammon.match import Match
from games.rules.game import Refusal
from tests.support.matches import Contest

H0 = "00c1f91493e254a51e1a4aa8435eba8d8d237e1fb992d2e2b59b36922fb194ab"


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def test_the_protocols_vectors(ask):
    assert ask("headerHash", [{"b": [1, None], "a": "é"}]) == [H0]
    assert ask("eventHash", [[H0, {"n": 1, "type": "take", "seat": 0, "ms": 5}]]) == [
        "7442c4e64f3d715f433a855e20c00a58913bff7e9610cf96f876a0be08945211"
    ]
    assert ask("tip", ["00" * 32]) == [
        "f34fce81c22cd52be6ede2808cda3a2f269bb810d9b14bed56e3acaf9d6d1c35"
    ]
    links = [byte * 32 for byte in ("00", "01", "02", "8f")]
    assert ask("dice", [links]) == [{"roll": [2, 2], "dice": [6, 5], "ties": 1}]


def test_canonical_text_is_pythons(ask):
    value = {"b": '"\\\n\x01\x7f\u2028é🎲', "B": [-1, 2**53 - 1, True], "10": {}, "9": []}
    expected = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    assert ask("canonical", [value]) == [expected]


def test_the_sites_key_signs_a_login_that_the_server_accepts(ask):
    keys = [SigningKey(Random(seed).randbytes(32)) for seed in range(8)]
    login = ("ab" * 16, "club.test:8000", "cd" * 32)
    expected = [signing.sign(key, signing.login_message(*login)) for key in keys]
    assert ask("login", [[to_jwk(key), *login] for key in keys]) == expected


def test_legal_plays_agree_with_gnu_backgammon(ask):
    known = cases()
    answers = ask(
        "plays", [{"pos": pos, "turn": seat, "dice": dice} for pos, seat, dice, *_ in known]
    )
    for (pos, _seat, dice, count, digest), plays in zip(known, answers, strict=True):
        results = sorted({tuple(map(tuple, play["pos"])) for play in plays if play["hops"]})
        text = json.dumps(results, separators=(",", ":"))
        assert (len(results), sha256(text.encode()).hexdigest()) == (count, digest), (pos, dice)


def test_reordered_and_unfinished_plays_are_judged_as_the_server_judges_them(ask):
    random = Random(0)
    tries = []
    for pos, seat, dice, *_ in cases():
        hops = random.choice(list(permutations(random.choice(board.legal_plays(pos, seat, dice)))))
        lone_die = random.choice(board.legal_plays(pos, seat, (min(dice), min(dice))))[:1]
        tries += [(pos, seat, dice, each) for each in (hops, hops[:-1], lone_die)]

    def is_legal(*attempt):
        try:
            return bool(board.play(*attempt))
        except Refusal:
            return False

    expected = [is_legal(*attempt) for attempt in tries]
    assert 1000 < sum(expected) < 3000
    assert ask("isLegal", as_json(tries)) == expected


def test_replay_passes_through_the_servers_states(ask):
    matches, expected, kinds = [], [], set()
    for seed in range(16):
        terms = {"match_length": (1, 3, 7, 11)[seed % 4], "auto_double_cap": seed % 3}
        contest = Contest(seed, beavers=seed < 12, **terms).play_until(eventful=0.15)
        match, states = Match.begin(contest.match.header), []
        for event in contest.state.log:
            match = match.after(event)
            game, seat = match.game, match.decider
            may = [
                seat is not None and allows(seat) for allows in (game.may_double, game.may_beaver)
            ]
            cube = [game.cube.value, game.cube.owner]
            states.append([match.score, game.phase, game.pos, *cube, seat, *may])
        matches.append(as_json({"header": match.header, "events": contest.state.log}))
        expected.append(as_json(states))
        kinds |= {event["type"] for event in matches[-1]["events"]}
    assert kinds >= {"beaver", "take", "pass", "resign-accept", "resign-decline"}
    assert ask("states", matches) == expected
