"""What the messages within a match do. Handlers raise Refusal to refuse."""

from contextlib import suppress
from functools import partial

from games import meters
from games.live.matches import dealer
from games.live.matches.notary import Notary
from games.live.table import Table
from games.protocols.backgammon import requests
from games.protocols.backgammon.presenter import Presenter
from games.rules.backgammon import actions, events
from games.rules.backgammon.board import Hop
from games.rules.backgammon.referee import MovedOn
from games.rules.game import Refusal

InMatch = requests.Sig | requests.Action | requests.Ack | requests.Entropy | requests.Abandon

ANSWERS: dict[type[requests.Move], type[events.Answer]] = {
    requests.Double: events.Double,
    requests.Take: events.Take,
    requests.Pass: events.Pass,
    requests.Beaver: events.Beaver,
    requests.ResignAccept: events.ResignAccept,
    requests.ResignDecline: events.ResignDecline,
}


async def handle(presenter: Presenter, notary: Notary, request: InMatch) -> None:
    table, seat = presenter.visit.table, presenter.visit.seat
    if table is None or seat is None:
        if not _is_late(request, presenter.last_count):
            raise Refusal("not in a match")
        return
    match request:
        case requests.Sig(n, sig):
            # The record waits for this, so a close that is right behind it is seen first.
            await presenter.visit.in_order(partial(notary.take, table, seat, n, sig.lower()))
        case requests.Action(expect, action):
            with suppress(MovedOn):
                await _act(table, seat, expect, action)
        case requests.Ack(sig):
            await table.act(actions.Ack(seat, sig))
        case requests.Entropy(x):
            await table.act(await dealer.reveal(table, seat, x.lower()))
        case requests.Abandon():
            await table.act(actions.Abandon(seat))


def _is_late(request: InMatch, last_count: int | None) -> bool:
    """Whether it was on its way as the last match ended."""
    if isinstance(request, requests.Action):
        return last_count not in (None, request.expect)
    return isinstance(request, requests.Sig) and last_count is not None


async def _act(table: Table, seat: int, expect: int, action: object) -> None:
    try:
        move = requests.parse_move(action)
    except Refusal:
        await table.catch_up()
        if expect != dealer.state_of(table.record).match.count:
            raise MovedOn from None
        raise
    match move:
        case requests.Roll(x):
            await table.act(await dealer.roll(table, seat, expect, x))
        case requests.Play(hops):
            played = tuple(Hop(hop.start, hop.to, hop.die) for hop in hops)
            await table.act(actions.Play(seat, expect, played))
            meters.unpublished.moves += 1
        case requests.Resign(level):
            await table.act(actions.Resign(seat, expect, level))
        case _:
            await table.act(actions.Say(seat, expect, ANSWERS[type(move)]))
