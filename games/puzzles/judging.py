"""What the two games' puzzles have in common."""

from collections.abc import Mapping
from datetime import date
from typing import Any, Protocol

from msgspec import Struct


class Verdict(Struct, frozen=True):
    played: str  # JSON
    correct: bool


class Reply(Struct, frozen=True):
    """The answer is right so far, and the opponent makes this move."""

    reply: str


class Problem(Protocol):
    @property
    def rating(self) -> int: ...

    def position(self) -> object:
        """What makes it the same puzzle as another. Its id comes from this, so no solution."""

    def card(self, key: str, day: date) -> Any:
        """All that is shown before the answer."""

    def judge(self, answer: Any, /) -> Verdict | Reply:
        """Raises Refusal for an illegal answer."""

    def scored(self, verdict: Verdict, others: Mapping[str, int], /) -> Any:
        """With the solution. `others` counts how often each answer was played."""
