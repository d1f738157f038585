"""Backgammon matches with no server: played by hand or by chance, and sealed."""

from random import Random

import msgspec
from nacl.signing import SigningKey

from games.rules import backgammon
from games.rules.backgammon import actions, events, record, signing
from games.rules.backgammon.dice import PLAYER_LINKS, SERVER_LINKS, Chain
from games.rules.backgammon.game import Phase
from games.rules.backgammon.state import MatchState
from games.rules.backgammon.terms import Header, MatchTerms, Player, Server, Terms
from games.rules.game import SEATS, Expire


class Contest:
    """Both seats and the server. `terms` are those of `Terms`."""

    def __init__(self, seed=0, *, rated=False, keyed=(True, True), **terms):
        self.random = random = Random(seed)
        self.server_key = SigningKey(random.randbytes(32))
        self.server_chain = Chain(random.randbytes(32), SERVER_LINKS)
        self.keys = [SigningKey(random.randbytes(32)) if has else None for has in keyed]
        self.chains = [Chain(random.randbytes(32), PLAYER_LINKS) for _seat in SEATS]
        agreed = Terms(**terms)
        header = Header(
            *(1, signing.PROTOCOL, f"match{seed % 1000:03}", 1_800_000_000_000),
            *(agreed.match_length, agreed.beavers, agreed.auto_double_cap, rated, agreed.timing),
            Server(signing.public_key(self.server_key), self.server_chain.tip),
            tuple(
                Player(key and signing.public_key(key), chain.tip, None)
                for key, chain in zip(self.keys, self.chains, strict=True)
            ),
        )
        self.now_ms = 1_000_000
        stored = MatchTerms(**msgspec.structs.asdict(agreed), header=header, salt="")
        self.state = MatchState.begin(stored, self.now_ms)

    @property
    def match(self):
        return self.state.match

    @property
    def game(self):
        return self.match.game

    def act(self, action):
        caused, self.state = backgammon.decide(self.state, action, self.now_ms)
        return caused

    def wait(self, seconds):
        self.now_ms += round(seconds * 1000)
        return self.act(Expire())

    def next_link(self, seat):
        return self.chains[seat].link(self.match.links_spent[seat] + 1)

    def ack(self, seat):
        key = self.keys[seat]
        return actions.Ack(seat, key and signing.sign(key, signing.ack_message(self.match.h0)))

    def reveal(self, seat):
        return actions.Reveal(seat, self.next_link(seat), self.server_chain)

    def roll(self, seat):
        return actions.Roll(seat, self.match.count, self.next_link(seat), self.server_chain)

    def say(self, seat, answer):
        return actions.Say(seat, self.match.count, answer)

    def by_chance(self, eventful=0.04):
        """Any legal action. `eventful` is about how often that is a double or a resignation."""
        for seat in SEATS:
            if self.state.owes_ack(seat):
                return self.ack(seat)
            if self.state.owes_entropy(seat):
                return self.reveal(seat)
        game, seat, random = self.game, self.match.decider, self.random
        if game.phase is Phase.CUBE_OFFERED:
            beaver = [events.Beaver] * 2 if game.may_beaver(seat) else []
            return self.say(seat, random.choice([events.Take, events.Take, events.Pass, *beaver]))
        if game.phase is Phase.RESIGN_OFFERED:
            return self.say(seat, random.choice([events.ResignAccept, *[events.ResignDecline] * 3]))
        if game.declined_level < 3 and random.random() < eventful / 4:
            level = random.randint(game.declined_level + 1, 3)
            return actions.Resign(seat, self.match.count, level)
        if game.phase is Phase.TO_MOVE:
            return actions.Play(seat, self.match.count, random.choice(game.legal_plays(seat)))
        if game.may_double(seat) and random.random() < eventful:
            return self.say(seat, events.Double)
        return self.roll(seat)

    def play_until(self, reached=lambda contest: False, eventful=0.04):
        """Or to the end of the match."""
        while not self.state.over and not reached(self):
            self.now_ms += self.random.randint(0, 2000)
            self.act(self.by_chance(eventful))
        return self

    def sealed(self):
        """The record, with every signature that there can be."""
        hashes = list(enumerate(self.state.hashes, 1))
        sigs = [
            {n: signing.sign(key, signing.event_message(hashed)) for n, hashed in hashes if key}
            for key in self.keys
        ]
        return record.seal(self.state, sigs, self.server_key)


def random_record(seed, **terms):
    """As JSON has it. Terms that are not given are left to the seed; some end in a forfeit."""
    random = Random(seed)
    chosen = {
        "match_length": random.choice([1, 3, 3, 5]),
        "clock": random.choice(["standard", "speed", "casual"]),
        "beavers": random.random() < 0.5,
        "auto_double_cap": random.randint(0, 3),
    }
    contest = Contest(seed, **chosen | terms)
    last = random.randint(3, 60) if random.random() < 0.2 else float("inf")
    contest.play_until(lambda contest: contest.match.count >= last)
    if not contest.state.over:
        contest.act(actions.Abandon(random.choice(SEATS)))
    return msgspec.json.decode(msgspec.json.encode(contest.sealed()))
