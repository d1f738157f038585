"""The actions at a table that need the server's secrets.

The computer's seat goes through the same formalities as a person's. Its decisions are made
elsewhere, by code that is given no chain: see `games.bots`.
"""

import asyncio
from collections.abc import Callable
from typing import cast

from games.live.matches import secrets
from games.live.records import Record
from games.live.table import Table
from games.rules.backgammon import actions, signing
from games.rules.backgammon.dice import Chain
from games.rules.backgammon.state import MatchState


def state_of(record: Record) -> MatchState:
    return cast(MatchState, record.state)


async def reveal(table: Table, seat: int, x: str) -> actions.Reveal:
    return actions.Reveal(seat, x, await _chain(table, secrets.server_chain))


async def roll(table: Table, seat: int, expect: int, x: str) -> actions.Roll:
    return actions.Roll(seat, expect, x, await _chain(table, secrets.server_chain))


async def bots_formality(table: Table, seat: int) -> actions.Ack | actions.Reveal | None:
    """The ack or the entropy that the computer owes, if `owes_ack` or `owes_entropy` says so."""
    state = state_of(table.record)
    if state.owes_ack(seat):
        message = signing.ack_message(state.match.h0)
        return actions.Ack(seat, signing.sign(secrets.bot_key(), message))
    if state.owes_entropy(seat):
        return await reveal(table, seat, await _bots_link(table, state, seat))
    return None


async def bots_roll(table: Table, seat: int, expect: int) -> actions.Roll:
    return await roll(table, seat, expect, await _bots_link(table, state_of(table.record), seat))


async def _bots_link(table: Table, state: MatchState, seat: int) -> str:
    return (await _chain(table, secrets.bot_chain)).link(state.match.links_spent[seat] + 1)


async def _chain(table: Table, walk: Callable[[str], Chain]) -> Chain:
    if walk not in table.notes:
        table.notes[walk] = await asyncio.to_thread(walk, state_of(table.record).terms.salt)
    chain: Chain = table.notes[walk]
    return chain
