"""A game as far as its journal has been read, and the steps that take it further."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from accounts import sql
from games.live import hosts, journal
from games.live.cards import GameCard, game_cards
from games.models import Game, Seat
from games.models.game import is_game_id
from games.rules.catalogue import RULES
from games.rules.game import Action, Began, Event, Resume, Resumed, State
from games.rules.ratings import Rating

_encode = msgspec.json.Encoder().encode


class Record(Struct, frozen=True):
    card: GameCard
    state: State
    seq: int
    outage: int  # the last one that the game has been resumed after, or began after

    def decide(self, action: Action, now_ms: int) -> "Step | None":
        """The step to store for an action, or None if it changes nothing. Raises Refusal."""
        if isinstance(action, Resume) and action.outage <= self.outage and not action.lost_ms:
            return None
        events, state = RULES[self.card.kind].decide(self.state, action, now_ms)
        if not events:
            return None
        return self._step(
            make_row(self.card.id, self.seq + 1, now_ms, events, state), events, state
        )

    def follow(self, row: journal.Row) -> "Step":
        """The step that the next stored row describes."""
        events = RULES[self.card.kind].decode(row.events)
        state = self.state
        for event in events:
            state = state.apply(event, row.at_ms)
        return self._step(row, events, state)

    def _step(self, row: journal.Row, events: list[Event], state: State) -> "Step":
        card = self.card
        if ending := state.ending:
            # A player still shown in this game was read before its result was counted.
            first, second = (
                player.after_game(card.kind, ending.outcome(seat), online=not state.is_away(seat))
                if player.playing == card.id
                else player
                for seat, player in enumerate(card.players)
            )
            card = replace(card, players=(first, second))
            if card.rated_after is None and (after := _ratings_after(card, state)):
                card = replace(card, rated_after=(after[0].value, after[1].value))
        outage = max(self.outage, events[0].outage if isinstance(events[0], Resumed) else 0)
        return Step(row, events, Record(card, state, row.seq, outage), {})


def _ratings_after(card: GameCard, state: State) -> tuple[Rating, Rating] | None:
    """Nobody is in two games at once, so the ratings that a game began with still stand."""
    first, second = card.ratings
    ending = state.ending
    if card.rated and first and second and ending and ending.counts and ending.rates:
        return RULES[card.kind].rate(first, second, ending.winner, card.terms)
    return None


class Step(Struct, frozen=True):
    row: journal.Row
    events: list[Event]
    record: Record  # after the events
    rendered: dict[Any, Any]  # for protocols to encode a step once, however many are watching

    def store(self) -> bool:
        """False if another row has taken this one's place."""
        card, state = self.record.card, self.record.state
        if state.ending:
            after = _ratings_after(card, state)
            return journal.finish(self.row, card, state.ending, after, hosts.wind_up(card, state))
        return journal.append([self.row])[0]


def make_row(game_id: str, seq: int, at_ms: int, events: list[Event], state: State) -> journal.Row:
    deadline = state.deadline
    deadline_ms = deadline.at_ms if deadline else None
    return journal.Row(game_id, seq, at_ms, _encode(events).decode(), deadline_ms)


def replay(game_id: str) -> Iterator[Step]:
    """A game's whole history, from the step that starts it. Empty if there is no such game."""
    for card in game_cards(sql.among(Game, "id", [game_id])) if is_game_id(game_id) else []:
        start, *rows = journal.rows_after(game_id, -1)
        state = RULES[card.kind].begin(card.terms, start.at_ms)
        events = RULES[card.kind].decode(start.events)
        outage = sum(event.outage for event in events if isinstance(event, Began))
        step = Step(start, events, Record(card, state, start.seq, outage), {})
        yield step
        for row in rows:
            step = step.record.follow(row)
            yield step


def load(game_id: str) -> Record | None:
    last = deque(replay(game_id), maxlen=1)
    return last[0].record if last else None


def latest_game_id(user_id: int, kind: str) -> str | None:
    seats = Seat.objects.filter(user=user_id, game__kind=kind).order_by("-started_at")
    return seats.values_list("game_id", flat=True).first()
