"""What a kind of game needs as it starts and ends, beyond what its pure rules can do."""

from collections.abc import Callable
from typing import Any, Protocol

from games.live.cards import GameCard
from games.live.matches import host as match_host
from games.rules import backgammon
from games.rules.game import State

# What a player brings to a game, such as a key. Only the game's host reads it.
Ticket = dict[str, Any] | None


class Host(Protocol):
    def set_up(self, card: GameCard, tickets: tuple[Ticket, Ticket]) -> GameCard:
        """The game as it is to be stored. Runs in the starting transaction, and may refuse."""

    def wind_up(self, card: GameCard, state: Any) -> Callable[[], None]:
        """Does what is slow, and returns what to do in the ending transaction."""


_HOSTS: dict[str, Host] = {backgammon.KIND: match_host}


def set_up(card: GameCard, tickets: tuple[Ticket, Ticket]) -> GameCard:
    host = _HOSTS.get(card.kind)
    return host.set_up(card, tickets) if host else card


def wind_up(card: GameCard, state: State) -> Callable[[], None]:
    host = _HOSTS.get(card.kind)
    return host.wind_up(card, state) if host else lambda: None
