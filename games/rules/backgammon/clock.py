"""Simple delay: a seat's delay runs first, then its reserve. Unused delay is lost."""

from msgspec import Struct
from msgspec.structs import replace

from games.rules.backgammon import events
from games.rules.backgammon.terms import Clock
from games.rules.game import with_seat


class Clocks(Struct, frozen=True):
    full_delay_ms: int
    reserve_ms: tuple[int, int]
    running: int | None = None
    read_at_ms: int = 0  # when the reserves and the delay were as they are here
    delay_ms: int = 0
    held_delay_ms: int = 0  # what a seat that offered to resign had left

    @classmethod
    def set(cls, clock: Clock) -> "Clocks":
        return cls(clock.delay * 1000, (clock.reserve * 1000, clock.reserve * 1000))

    @property
    def flag_ms(self) -> int | None:
        if self.running is None:
            return None
        return self.read_at_ms + self.delay_ms + self.reserve_ms[self.running]

    def at(self, now_ms: int) -> "Clocks":
        if self.running is None:
            return replace(self, read_at_ms=now_ms)
        elapsed_ms = max(0, now_ms - self.read_at_ms)
        left_ms = max(0, self.reserve_ms[self.running] - max(0, elapsed_ms - self.delay_ms))
        return replace(
            self,
            reserve_ms=with_seat(self.reserve_ms, self.running, left_ms),
            read_at_ms=now_ms,
            delay_ms=max(0, self.delay_ms - elapsed_ms),
        )

    def after(self, event: events.Signed, decider: int | None, at_ms: int) -> "Clocks":
        now = self.at(at_ms)
        match event:
            case events.Roll():
                return now  # one delay covers the cube, the roll and the move
            case events.ResignDecline():
                delay_ms = self.held_delay_ms
            case _:
                delay_ms = 0 if decider is None else self.full_delay_ms
        return replace(now, running=decider, delay_ms=delay_ms, held_delay_ms=now.delay_ms)
