"""People and games, straight into the test database."""

from random import Random

import msgspec
from django.db import transaction

from accounts.models import User
from games.live import arbiter, records, starts
from games.live.cards import people, stand_in
from games.live.pulse import read_play_time
from games.models import Game, Invite
from games.models.game import new_game_id
from games.rules import chess
from games.rules.chess.actions import Play
from games.rules.chess.terms import propose
from tests.support.client import PASSWORD

FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")


def make_user(name, **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def make_admin(name="admin"):
    return User.objects.create_superuser(name, password=PASSWORD)


def person_of(player):
    """A user, or a level of the computer."""
    return stand_in(bot=player) if isinstance(player, str) else people([player.pk])[player.pk]


def make_game(white, black, *ucis, spectating=True, rated=False, **terms):
    """Either player may be a level of the computer. `terms` are those of `propose`."""
    agreed = msgspec.to_builtins(propose(random=Random(1), **terms))
    pair = [person_of(white), person_of(black)]
    now_ms = read_play_time()
    offer = starts.Offer(chess.KIND, agreed, 0, spectating, rated)
    with transaction.atomic():
        game_id = starts.start(new_game_id(), offer, pair, now_ms).id
        if not isinstance(white, str) and not isinstance(black, str):
            Invite.objects.create(
                id=game_id,
                inviter=white,
                invitee=black,
                inviter_seat=0,
                kind=chess.KIND,
                terms=agreed,
                status=Invite.Status.ACCEPTED,
                expires_ms=0,
            )
    for uci in ucis:
        arbiter.act(game_id, Play(records.load(game_id).state.turn, uci))
    return Game.objects.get(pk=game_id)
