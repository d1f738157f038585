"""What is agreed before a match: the terms of a seek, and the header that both players sign."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.rules.backgammon.signing import Hex32

# Match lengths, and the class of each.
FORMATS = {1: "quick", 3: "short", 5: "short", 7: "long", 9: "long", 11: "long"}
# In seconds: the delay, and the reserve for each point of the match's length.
CLOCKS = {"standard": (12, 120), "speed": (8, 20), "casual": None}
DIFFICULTIES = ("easy", "medium", "hard")
MAX_AUTO_DOUBLES = 3

Count = Annotated[int, Meta(ge=0, lt=2**53)]
Seat = Annotated[int, Meta(ge=0, le=1)]


class Strict(Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    """Part of a record, where an unknown field would be one that no hash covers."""


class Clock(Strict, frozen=True):
    mode: str
    delay: Count  # seconds, as is each player's reserve for the whole match
    reserve: Count


class Terms(Struct, frozen=True, rename="camel"):
    match_length: int = 3
    clock: str = "standard"
    beavers: bool = False
    auto_double_cap: int = 0

    @property
    def timing(self) -> Clock | None:
        if seconds := CLOCKS[self.clock]:
            return Clock(self.clock, seconds[0], seconds[1] * self.match_length)
        return None

    @property
    def label(self) -> str:
        parts = ["1 point" if self.match_length == 1 else f"{self.match_length} points"]
        if self.beavers:
            parts.append("beavers")
        if self.auto_double_cap:
            parts.append(f"auto-doubles (up to {self.auto_double_cap})")
        return ", ".join(parts)

    @property
    def clock_label(self) -> str:
        if clock := self.timing:
            minutes, seconds = divmod(clock.reserve, 60)
            return f"{minutes}:{seconds:02} + {clock.delay} s delay"
        return "no clock"


class Server(Strict, frozen=True):
    pub: Hex32
    tip: Hex32


class Bot(Strict, frozen=True):
    engine: str
    difficulty: str


class Player(Strict, frozen=True):
    pub: Hex32 | None
    tip: Hex32
    bot: Bot | None


class Header(Strict, frozen=True):
    """It has no names, so that an account can be deleted and its records stay sound."""

    v: Literal[1]
    dice: Literal["bg1"]
    match_id: str
    created: Count  # Unix milliseconds
    match_length: Annotated[int, Meta(ge=1, lt=2**53)]
    beavers: bool
    auto_double_cap: Annotated[int, Meta(ge=0, le=MAX_AUTO_DOUBLES)]
    rated: bool
    clock: Clock | None
    server: Server
    players: tuple[Player, Player]

    @property
    def tips_differ(self) -> bool:
        return len({self.server.tip, *(player.tip for player in self.players)}) == 3


class MatchTerms(Terms, frozen=True, kw_only=True):
    """Those stored with a match that has begun."""

    header: Header
    salt: str  # with the site's secret key, gives the server's chains. Alone it tells nothing.
