"""A match in play: its signed events, and what the server waits for around them."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from games.rules.backgammon.clock import Clocks
from games.rules.backgammon.events import Acked, Forfeiture, NewGame, NoResult, Revealed, Signed
from games.rules.backgammon.match import Match
from games.rules.backgammon.terms import MatchTerms
from games.rules.game import SEATS, Away, Back, Deadline, Ended, Event, Resumed, with_seat

HANDSHAKE_MS = 20_000
ENTROPY_MS = 60_000
GRACE_MS = 60_000
SEAL_MS = 2_000  # for the last event's signatures
# With no clock, for each decision.
RATED_IDLE_MS = 10 * 60_000
UNRATED_IDLE_MS = 30 * 60_000


class Limit(NamedTuple):
    at_ms: int
    seat: int
    then: Forfeiture | NoResult | None  # None: the record is sealed


class MatchState(Struct, frozen=True):
    terms: MatchTerms
    match: Match
    began_ms: int
    waiting_since_ms: int  # for the acks, the entropy, the next decision or the last signatures
    clocks: Clocks | None
    log: tuple[Signed, ...] = ()
    hashes: tuple[bytes, ...] = ()  # of the log's events
    earlier: Match | None = None  # before the last of them
    acks: tuple[Acked | None, Acked | None] = (None, None)
    entropy: tuple[str | None, str | None] = (None, None)  # secret until both have come
    away_since_ms: tuple[int | None, int | None] = (None, None)
    ending: Ended | None = None

    @classmethod
    def begin(cls, terms: MatchTerms, at_ms: int) -> "MatchState":
        clocks = Clocks.set(terms.header.clock) if terms.header.clock else None
        return cls(terms, Match.begin(terms.header), at_ms, at_ms, clocks)

    @property
    def shaken_hands(self) -> bool:
        return None not in self.acks

    @property
    def over(self) -> bool:
        """Nothing more can be played, though the record may still be waiting for signatures."""
        return bool(self.ending or self.match.outcome)

    def is_away(self, seat: int) -> bool:
        return self.away_since_ms[seat] is not None

    def owes_ack(self, seat: int) -> bool:
        return self.acks[seat] is None and not self.over

    def owes_entropy(self, seat: int) -> bool:
        wanted = self.match.between_games and self.shaken_hands and not self.ending
        return wanted and self.entropy[seat] is None

    def grace_left_ms(self, seat: int, now_ms: int) -> int:
        since_ms = self.away_since_ms[seat]
        return GRACE_MS if since_ms is None else max(0, since_ms + GRACE_MS - now_ms)

    @property
    def deadline(self) -> Deadline | None:
        limit = self.limit
        return Deadline(limit.at_ms, limit.seat) if limit else None

    @property
    def limit(self) -> Limit | None:
        """What happens next if nobody does anything."""
        since_ms = self.waiting_since_ms
        if self.ending:
            return None
        if self.match.outcome:
            return Limit(since_ms + SEAL_MS, int(bool(self.match.header.players[0].bot)), None)
        if not self.shaken_hands:
            return Limit(since_ms + HANDSHAKE_MS, self.acks.index(None), NoResult.HANDSHAKE_TIMEOUT)
        owed, grace = self._limit_of_play(), self._limit_of_grace()
        return grace if grace and grace.at_ms < owed.at_ms else owed

    def _limit_of_play(self) -> Limit:
        since_ms, decider = self.waiting_since_ms, self.match.decider
        if decider is None:
            owing = [seat for seat in SEATS if self.entropy[seat] is None]
            if len(owing) == 1:
                return Limit(since_ms + ENTROPY_MS, owing[0], "timeout")
            return Limit(since_ms + ENTROPY_MS, 0, NoResult.IDLE_EXPIRY)
        if self.clocks:
            return Limit(self.clocks.flag_ms or since_ms, decider, "timeout")
        if self.match.header.rated:
            return Limit(since_ms + RATED_IDLE_MS, decider, "timeout")
        return Limit(since_ms + UNRATED_IDLE_MS, decider, NoResult.IDLE_EXPIRY)

    def _limit_of_grace(self) -> Limit | None:
        gone = [(since, seat) for seat, since in enumerate(self.away_since_ms) if since is not None]
        if not gone:
            return None
        since_ms, seat = max(gone)
        then: Forfeiture | NoResult = "disconnected" if len(gone) == 1 else NoResult.IDLE_EXPIRY
        return Limit(since_ms + GRACE_MS, seat, then)

    def apply(self, event: Event, at_ms: int) -> "MatchState":
        """Raises Refusal for a signed event that the match does not allow."""
        match event:
            case Signed():
                return self._logged(event, at_ms)
            case Acked(seat):
                state = replace(self, acks=with_seat(self.acks, seat, event))
                return replace(state, waiting_since_ms=at_ms) if state.shaken_hands else state
            case Revealed(seat, x):
                return replace(self, entropy=with_seat(self.entropy, seat, x))
            case Away(seat):
                return replace(self, away_since_ms=with_seat(self.away_since_ms, seat, at_ms))
            case Back(seat):
                return replace(self, away_since_ms=with_seat(self.away_since_ms, seat, None))
            case Resumed(lost_ms=lost_ms):
                return self._resumed(lost_ms, at_ms)
            case Ended():
                clocks = self.clocks and replace(self.clocks.at(at_ms), running=None)
                return replace(self, ending=event, clocks=clocks)
        return self

    def _logged(self, event: Signed, at_ms: int) -> "MatchState":
        match = self.match.after(event)
        return replace(
            self,
            match=match,
            earlier=self.match,
            log=(*self.log, event),
            hashes=(*self.hashes, match.head),
            waiting_since_ms=at_ms,
            clocks=self.clocks and self.clocks.after(event, match.decider, at_ms),
            entropy=(None, None) if isinstance(event, NewGame) else self.entropy,
        )

    def _resumed(self, lost_ms: int, at_ms: int) -> "MatchState":
        def later(since_ms: int) -> int:
            return min(at_ms, since_ms + lost_ms)

        clocks = self.clocks
        first, second = (None if since is None else later(since) for since in self.away_since_ms)
        return replace(
            self,
            waiting_since_ms=later(self.waiting_since_ms),
            clocks=clocks and replace(clocks, read_at_ms=later(clocks.read_at_ms)),
            away_since_ms=(first, second),
        )
