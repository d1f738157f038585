"""The lobby's lists as frames, each encoded once however many sockets it goes to."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

import msgspec

from games.live.cards import Person
from games.live.listing import MAX_PEOPLE, Snapshot
from games.protocols.chess import render, replies

T = TypeVar("T")
Maker = Callable[[Snapshot, Person | None], str]  # given the recipient


def _for_everyone(make: Callable[[Snapshot], T]) -> Callable[[Snapshot, Person | None], T]:
    @wraps(make)
    def cached(snapshot: Snapshot, _recipient: Person | None) -> T:
        if make not in snapshot.rendered:
            snapshot.rendered[make] = make(snapshot)
        made: T = snapshot.rendered[make]
        return made

    return cached


def _users(snapshot: Snapshot, recipient: Person | None) -> str:
    if recipient is None or recipient.id in snapshot.people:
        return _listed_users(snapshot, recipient)
    others = _encoded_users(snapshot, recipient)[: MAX_PEOPLE - 1]
    return replies.array_frame("UserListS2C", [render.user_info(recipient), *others])


@_for_everyone
def _encoded_users(snapshot: Snapshot) -> list[msgspec.Raw]:
    users = map(render.user_info, snapshot.people.values())
    return [msgspec.Raw(msgspec.json.encode(user)) for user in users]


@_for_everyone
def _listed_users(snapshot: Snapshot) -> str:
    return replies.array_frame("UserListS2C", _encoded_users(snapshot, None))


@_for_everyone
def _games(snapshot: Snapshot) -> str:
    games = [render.game_info(card) for card in snapshot.games]
    return replies.array_frame("GamesS2C", games)


@_for_everyone
def _seeks(snapshot: Snapshot) -> str:
    seeks = [render.seek(card) for card in snapshot.seeks]
    return replies.array_frame("SeeksS2C", seeks)


@_for_everyone
def _counts(snapshot: Snapshot) -> str:
    return replies.frame(replies.CountsS2C(snapshot.online, snapshot.playing))


CLASSIC: tuple[Maker, ...] = (_users, _games)
ADDED: tuple[Maker, ...] = (_seeks, _counts)
