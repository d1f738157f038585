"""People and games, straight into the test database."""

from random import Random

import msgspec

from accounts.models import User
from games.live import arbiter, invites, records
from games.live.pulse import read_play_time
from games.models import Game, Invite
from games.rules import chess
from games.rules.chess.actions import Play
from games.rules.chess.terms import propose
from tests.support.client import PASSWORD

FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")


def make_user(name, **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def make_admin(name="admin"):
    return User.objects.create_superuser(name, password=PASSWORD)


def make_game(white, black, *ucis, spectating=True, **terms):
    """`terms` are those of `games.rules.chess.terms.propose`."""
    invite = Invite.objects.create(
        inviter=white,
        invitee=black,
        inviter_seat=0,
        kind=chess.KIND,
        terms=msgspec.to_builtins(propose(random=Random(1), **terms)),
        spectating=spectating,
        status=Invite.Status.ACCEPTED,
        expires_ms=0,
    )
    invites.start_game(invite, read_play_time())
    for uci in ucis:
        arbiter.act(invite.id, Play(records.load(invite.id).state.turn, uci))
    return Game.objects.get(pk=invite.id)
