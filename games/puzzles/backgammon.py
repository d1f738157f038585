"""A backgammon puzzle, and how an answer to it is judged: by the position that it leads to."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import ClassVar

import msgspec
from msgspec import Struct

from games.puzzles.judging import Verdict
from games.rules.backgammon import board
from games.rules.backgammon.board import Dice, Hops, Pos
from games.rules.backgammon.game import Cube


class Card(Struct, frozen=True, rename="camel"):
    id: str
    date: date
    pos: Pos
    turn: int
    dice: Dice
    cube: Cube
    score: tuple[int, int]
    match_length: int
    legal: list[Hops]


class Answer(Struct, frozen=True):
    hops: Hops
    equity: float
    loss: float
    count: int  # of the people who chose it
    yours: bool


class Scored(Struct, frozen=True):
    hops: Hops
    correct: bool
    equity: float
    loss: float
    best: Hops
    answers: list[Answer]  # one for each resulting position, the best first


class BackgammonPuzzle(Struct, frozen=True, rename="camel"):
    pos: Pos
    turn: int
    dice: Dice
    cube: Cube
    score: tuple[int, int]
    match_length: int
    equities: list[float]  # of each position that the roll can lead to, in those positions' order

    rating: ClassVar[int] = 0

    def position(self) -> tuple[Pos, int, list[int]]:
        return self.pos, self.turn, sorted(self.dice)

    def card(self, key: str, day: date) -> Card:
        setting = self.pos, self.turn, self.dice, self.cube, self.score, self.match_length
        return Card(key, day, *setting, board.legal_plays(self.pos, self.turn, self.dice))

    def judge(self, hops: Hops) -> Verdict:
        equity, _hops = self._results()[self._after(hops)]
        return Verdict(msgspec.json.encode(hops).decode(), equity == max(self.equities))

    def scored(self, verdict: Verdict, others: Mapping[str, int]) -> Scored:
        counts = Counter[Pos]()
        for played, count in others.items():
            counts[self._after(_hops(played))] += count
        played_hops, best = _hops(verdict.played), max(self.equities)
        reached = self._after(played_hops)
        answers = [
            Answer(hops, equity, round(best - equity, 3), counts[pos], yours=pos == reached)
            for pos, (equity, hops) in self._results().items()
        ]
        answers.sort(key=lambda answer: answer.loss)
        own = next(answer for answer in answers if answer.yours)
        return Scored(played_hops, verdict.correct, own.equity, own.loss, answers[0].hops, answers)

    def _after(self, hops: Hops) -> Pos:
        return board.play(self.pos, self.turn, self.dice, hops)

    def _results(self) -> dict[Pos, tuple[float, Hops]]:
        """Each with its equity, and one way to it."""
        ways = {
            self._after(hops): hops for hops in board.legal_plays(self.pos, self.turn, self.dice)
        }
        ranked = zip(sorted(ways), self.equities, strict=True)
        return {pos: (equity, ways[pos]) for pos, equity in ranked}


def _hops(played: str) -> Hops:
    return msgspec.json.decode(played, type=Hops)
