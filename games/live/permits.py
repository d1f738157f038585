"""What each socket may see and hear, kept in memory so that no broadcast needs a query.

Whatever a socket asks to *do* is checked against the database instead.
"""

import asyncio
from collections.abc import Collection
from typing import NamedTuple, Protocol

from django.utils.translation import gettext as _
from msgspec import Struct

from accounts import access, joining
from accounts.access import PUBLIC, Role
from accounts.batches import batched
from accounts.models import Policy
from games.live.broadcasts import publish_on_commit, wait_or_poll
from games.live.cards import NO_USER, GameCard, Person, people
from games.live.database import Reader
from games.models import Game
from games.models.game import is_game_id
from games.models.sight import games_seen_by
from games.sockets.asgi import Message
from games.sockets.layer import LocalLayer

GROUP = "permits"
POLL_S = 1.0  # for a change made by a command, or whose broadcast was lost
RENEWED_AT_ONCE = 250

_NOBODY: frozenset[int] = frozenset()


class Permit(Struct, frozen=True):
    user_id: int | None = None
    role: Role = PUBLIC
    apart: frozenset[int] = _NOBODY  # blocked, either way
    chats: bool = False
    edition: object = None  # of the policy that it was issued under; None if it is in doubt
    finishing: str | None = None  # the game that is all that is left to a guest who is shut out

    def meets(self, user_id: int, role: Role) -> bool:
        return user_id not in self.apart and access.may_meet(self.role, role)

    def hears(self, user_id: int, role: Role) -> bool:
        return self.chats and self.meets(user_id, role)


class Facts(NamedTuple):
    """The policy and some people, as they stand."""

    policy: Policy
    people: dict[int, Person]
    apart: dict[int, frozenset[int]]

    @classmethod
    def read(cls, user_ids: Collection[int]) -> "Facts":
        return cls.under(Policy.current(), user_ids)

    @classmethod
    def under(cls, policy: Policy, user_ids: Collection[int]) -> "Facts":
        """The policy is read first: if a class changes meanwhile, these are of an old edition."""
        return cls(policy, people(user_ids), access.kept_apart(user_ids))

    def permit(self, user_id: int | None) -> Permit:
        role, apart = self._role(user_id), self.apart.get(user_id or NO_USER, _NOBODY)
        chats, guest = access.may_chat(role, self.policy), self._shut_out_guest(user_id)
        finishing = guest.playing if guest else None
        return Permit(user_id, role, apart, chats, self.policy.edition, finishing)

    def refusal(self, user_id: int | None, watched: GameCard | None = None) -> str | None:
        """Why their socket may not be open, and watching that game."""
        guest = self._shut_out_guest(user_id)
        if guest and (not guest.playing or (watched and watched.id != guest.playing)):
            return str(joining.NO_GUESTS)
        if user_id not in self.people and self.policy.members_only:
            return _("This site is for its members. Sign in with an account.")
        players = watched.players if watched else ()
        if not all(access.may_see(self._role(user_id), self._role(each.id)) for each in players):
            return _("That game is no longer open to you.")
        return None

    def _shut_out_guest(self, user_id: int | None) -> Person | None:
        person = self.people.get(user_id or NO_USER)
        return person if person and person.guest and not self.policy.admits_guests else None

    def _role(self, user_id: int | None) -> Role:
        person = self.people.get(user_id or NO_USER)
        return person.role if person else PUBLIC


class Holder(Protocol):
    permit: Permit

    @property
    def watched(self) -> GameCard | None: ...

    def renew(self, facts: Facts) -> None: ...


def sees_game(permit: Permit, game_id: str) -> bool:
    if permit.finishing:
        return game_id == permit.finishing
    games = Game.objects.filter(pk=game_id) if is_game_id(game_id) else Game.objects.none()
    return games.filter(games_seen_by(permit.role, permit.user_id)).exists()


def announce_change() -> None:
    """Tell every worker, once the current transaction commits."""
    publish_on_commit(GROUP, {"type": "changed"})


class Warden:
    """Renews the permits of one worker's sockets."""

    def __init__(self, layer: LocalLayer, read: Reader) -> None:
        self.holders: set[Holder] = set()
        self._layer = layer
        self._read = read
        self._woken = asyncio.Event()

    async def start(self) -> None:
        await self._layer.listen(GROUP, self.wake)

    def stop(self) -> None:
        self._layer.unlisten(GROUP, self.wake)

    def wake(self, _message: Message | None = None) -> None:
        self._woken.set()

    async def wait(self) -> None:
        """Until a permit may be out of date."""
        await wait_or_poll(self._woken, POLL_S)
        self._woken.clear()

    async def renew_permits(self) -> bool:
        """Returns whether any was out of date."""
        edition = (await self._read(Policy.current)).edition
        stale = [holder for holder in self.holders if holder.permit.edition != edition]
        # No change of policy marks the end of a guest's last game.
        due = {*stale, *(holder for holder in self.holders if holder.permit.finishing)}
        for some in batched(due, RENEWED_AT_ONCE):
            await self._renew(some)
        return bool(stale)

    async def _renew(self, holders: list[Holder]) -> None:
        asked = [(holder, holder.permit) for holder in holders]
        user_ids = {permit.user_id for _holder, permit in asked if permit.user_id}
        for card in filter(None, (holder.watched for holder in holders)):
            user_ids.update(player.id for player in card.players)
        facts = await self._read(Facts.read, user_ids)
        for holder, permit in asked:
            # One that has been put in doubt again meanwhile waits for the next round.
            if holder.permit is permit and holder in self.holders:
                holder.renew(facts)
