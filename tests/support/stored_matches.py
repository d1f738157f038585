"""Backgammon matches, straight into the test database."""

from random import Random

import msgspec
from django.db import transaction

from games.live import records, starts
from games.live.matches import secrets
from games.live.pulse import read_play_time
from games.models import Game, Signature
from games.models.game import new_game_id
from games.rules import backgammon
from games.rules.backgammon import actions, signing
from games.rules.backgammon.dice import Chain
from games.rules.backgammon.terms import Terms
from games.rules.game import Adjudicate
from tests.support.cast import person_of
from tests.support.matches import Contest


def make_match(first, second, *, events=None, winner=None, seed=0, rated=False, **terms):
    """Played by chance: to the end, or left live after about that many events.

    With a `winner` it is adjudicated at once. `second` may be a level of the computer.
    """
    contest = Contest(seed)
    contest.chains = [Chain(Random().randbytes(32), 1024) for _seat in range(2)]
    tickets = [
        {"pub": signing.public_key(key), "tip": chain.tip}
        for key, chain in zip(contest.keys, contest.chains, strict=True)
    ]
    is_bot = isinstance(second, str)
    pair = [person_of(first), person_of(second)]
    agreed = msgspec.to_builtins(Terms(**{"match_length": 1, **terms}))
    offer = starts.Offer(backgammon.KIND, agreed, 0, True, rated, tickets[0])
    now_ms = read_play_time()
    with transaction.atomic():
        answer = {"engine": "test"} if is_bot else tickets[1]
        record = records.load(starts.start(new_game_id(), offer, pair, now_ms, answer).id)
    contest.server_chain = secrets.server_chain(record.state.terms.salt)
    if is_bot:
        contest.keys[1] = secrets.bot_key()
        contest.chains[1] = secrets.bot_chain(record.state.terms.salt)

    while not record.state.over and (events is None or record.state.match.count < events):
        contest.state = record.state
        stopped = winner is not None and record.state.match.count
        step = record.decide(Adjudicate(winner) if stopped else contest.by_chance(), now_ms)
        record = _stored(step)
    if record.state.over:
        n, message = record.state.match.count, signing.event_message(record.state.match.head)
        for seat, key in enumerate(contest.keys):
            sig = signing.sign(key, message)
            Signature.objects.create(game_id=record.card.id, seat=seat, n=n, sig=sig)
        while not record.state.ending:
            record = _stored(record.decide(actions.Seal(), now_ms))
    return Game.objects.get(pk=record.card.id)


def _stored(step):
    """A running worker may have taken the row's place, to report a seat away."""
    return step.record if step.store() else records.load(step.row.game_id)
