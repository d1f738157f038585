"""A match as its signed events make it. Play, replay and the verifier all go through `after`."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.rules.backgammon import dice, events, signing
from games.rules.backgammon.game import Game, Phase
from games.rules.backgammon.terms import Count, Header, Seat, Strict
from games.rules.game import SEATS, Refusal, other, with_seat


class Outcome(Strict, frozen=True):
    winner: Seat
    score: tuple[Count, Count]
    reason: Literal["score", events.Forfeiture]


class Match(Struct, frozen=True):
    header: Header
    h0: bytes
    head: bytes  # the last event's hash
    links: tuple[str, str]  # each seat's latest, which at first is its tip
    server_link: str
    links_spent: tuple[int, int] = (0, 0)
    server_links_spent: int = 0
    count: int = 0  # of events
    ms: int = 0  # the last event's
    score: tuple[int, int] = (0, 0)
    game_no: int = 0
    game: Game | None = None
    crawford_played: bool = False
    outcome: Outcome | None = None

    @classmethod
    def begin(cls, header: Header) -> "Match":
        h0 = signing.header_hash(header)
        first, second = header.players
        return cls(header, h0, h0, (first.tip, second.tip), header.server.tip)

    @property
    def between_games(self) -> bool:
        """Whether the next event is a `newgame`, unless someone forfeits."""
        return not self.outcome and (self.game is None or self.game.phase is Phase.GAME_OVER)

    @property
    def decider(self) -> int | None:
        return self.game.decider if self.game else None

    def require_link(self, seat: int, link: str) -> None:
        if not dice.follows(link, self.links[seat]):
            raise Refusal(f"player {seat} sent a reveal outside their committed chain")

    def after(self, event: events.Signed) -> "Match":
        """Raises Refusal for any event that cannot be the next."""
        if self.outcome:
            raise Refusal("the match is over")
        if event.n != self.count + 1:
            raise Refusal(f"event {self.count + 1} is numbered {event.n}")
        match = self._moved_on(event)
        if event.ms < self.ms:
            raise Refusal("its time is before that of the last event")
        return replace(match, count=event.n, ms=event.ms, head=signing.event_hash(self.head, event))

    def _moved_on(self, event: events.Signed) -> "Match":
        match event:
            case events.NewGame():
                return self._new_game(event)
            case events.Open():
                return self._opened(event)
            case events.Forfeit(seat=seat, reason=reason):
                outcome = Outcome(other(seat), self.score, reason)
                return replace(self, outcome=outcome, game=self.game and self.game.stopped())
            case events.BySeat() if self.game:
                game = self.game.after(event)
                if isinstance(event, events.Roll):
                    return self._rolled(event, game)
                return self._scored(game)
        raise Refusal("not your turn")

    def _new_game(self, event: events.NewGame) -> "Match":
        if not self.between_games or event.game != self.game_no + 1:
            raise Refusal(f"game {event.game} cannot begin now")
        match = self
        for seat in SEATS:
            match = match._spending(seat, event.x[seat])
        length = self.header.match_length
        needs = (length - self.score[0], length - self.score[1])
        crawford = 1 in needs and length > 1 and not self.crawford_played
        return replace(
            match._spending_servers(event.s),
            game_no=event.game,
            game=Game(needs, crawford, self.header.beavers),
            crawford_played=self.crawford_played or crawford,
        )

    def _opened(self, event: events.Open) -> "Match":
        if self.game is None or self.game.phase is not Phase.OPENING:
            raise Refusal("no game is waiting for its opening roll")
        if (event.dice, event.ties) != dice.opening_roll(self.h0, self.links, self.server_link):
            raise Refusal("the opening roll is not the one that the links give")
        auto_doubles = min(event.ties, self.header.auto_double_cap)
        return replace(self, game=self.game.opened(event.dice, auto_doubles))

    def _rolled(self, event: events.Roll, game: Game) -> "Match":
        match = self._spending(event.seat, event.x)._spending_servers(event.s)
        if event.dice != dice.roll(self.h0, match.links, event.s):
            raise Refusal("the dice are not those that the links give")
        return replace(match, game=game)

    def _scored(self, game: Game) -> "Match":
        if game.result is None:
            return replace(self, game=game)
        winner = game.result.winner
        score = with_seat(self.score, winner, self.score[winner] + game.result.points)
        outcome = Outcome(winner, score, "score") if game.phase is Phase.MATCH_OVER else None
        return replace(self, game=game, score=score, outcome=outcome)

    def _spending(self, seat: int, link: str) -> "Match":
        self.require_link(seat, link)
        spent = with_seat(self.links_spent, seat, self.links_spent[seat] + 1)
        return replace(self, links=with_seat(self.links, seat, link), links_spent=spent)

    def _spending_servers(self, link: str) -> "Match":
        if not dice.follows(link, self.server_link):
            raise Refusal("the server sent a reveal outside its committed chain")
        return replace(self, server_link=link, server_links_spent=self.server_links_spent + 1)
