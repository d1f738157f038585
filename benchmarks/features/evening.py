"""People online and at play, as far as pages can tell."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

from accounts.models import User
from benchmarks.features.history import TERMS
from games.live import arbiter, starts
from games.live.cards import people
from games.live.pulse import read_play_time
from games.models import Heartbeat, Invite, Presence
from games.models.game import new_game_id
from games.rules.game import Abort

ONLINE, PLAYING = 300, 200


@contextmanager
def busy_evening() -> Iterator[dict[str, str]]:
    """Gives the ids of a live game and an open seek."""
    members = User.objects.filter(is_guest=False, pupil=None, name__startswith="user")
    ids = list(members.order_by("pk").values_list("pk", flat=True)[:ONLINE])
    worker = Heartbeat.objects.create(pk=uuid4(), at_ms=0)
    Presence.objects.bulk_create(
        Presence(worker=worker, visit=uuid4(), user_id=pk, kind="chess") for pk in ids
    )
    offer, now_ms = starts.Offer("chess", TERMS), read_play_time()
    pairs = (list(people(ids[at : at + 2]).values()) for at in range(0, PLAYING, 2))
    games = [starts.start(new_game_id(), offer, pair, now_ms).id for pair in pairs]
    seek = Invite.objects.create(inviter_id=ids[-1], kind="chess", terms=TERMS, expires_ms=2**60)
    yield {"live": games[0], "seek": seek.pk}
    for game_id in games:
        arbiter.act(game_id, Abort())
    seek.delete()
    worker.delete()
