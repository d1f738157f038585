from games.live.pulse import read_play_time
from games.models import Invite

TERMS = {"chess": {"clock": {"initial_s": 300, "increment_s": 3}}, "backgammon": {}}


def found(client, **query):
    """The games that the archive lists."""
    return [row["game"] for row in client.get("/games/", query).context["rows"]]


async def gather(response):
    return b"".join([chunk async for chunk in response.streaming_content])


def make_link(host, kind="chess", **fields):
    """The id of a private seek."""
    usual = {"private": True, "expires_ms": read_play_time() + 600_000}
    return Invite.objects.create(inviter=host, kind=kind, terms=TERMS[kind], **usual | fields).pk
