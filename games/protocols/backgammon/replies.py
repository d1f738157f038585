"""Messages to the client. docs/backgammon-protocol.md describes them."""

import datetime

import msgspec
from msgspec import Raw, Struct, field

from games.protocols.backgammon.requests import kebab
from games.puzzles.backgammon import Answer, Card, Scored
from games.puzzles.daily import Stats
from games.rules.backgammon.board import Hops
from games.rules.backgammon.events import Signed
from games.rules.backgammon.snapshot import Snapshot
from games.rules.backgammon.terms import Header

_encode = msgspec.json.Encoder().encode


class Object(Struct, rename="camel", omit_defaults=True):
    """A field with a default is an addition to the protocol, sent only when it says something."""


class Reply(Object, tag_field="t", tag=kebab):
    pass


def frame(reply: Reply) -> str:
    return _encode(reply).decode()


class ClockMode(Object):
    mode: str
    label: str


class Format(Object):
    n: int
    label: str
    cls: str
    clocks: list[ClockMode]


class Welcome(Reply):
    server_key: str
    challenge: str
    dice: str
    formats: list[Format]
    bot_engine: str | None


class Identity(Reply):
    pub: str | None
    verified: bool
    rating: float | None
    note: str | None


class ListedSeek(Object):
    id: str
    name: str
    rating: float | None
    match_length: int
    cls: str
    label: str
    clock: str
    rated: bool
    waiting: int  # seconds
    guest: bool = False


class Lobby(Reply):
    seeks: list[ListedSeek]
    online: int
    playing: int


class Seeking(Reply):
    id: str
    match_length: int
    label: str
    clock: str
    invite: str | None


class Cancelled(Reply):
    pass


class Superseded(Reply):
    pass


class RematchOffer(Reply):
    name: str = field(name="from")


class RematchSent(Reply):
    match_length: int
    label: str
    clock: str


class Error(Reply):
    message: str
    kind: str | None = None  # of a moderator's notice
    id: int | None = None  # likewise


class Opponent(Object):
    name: str
    pub: str | None
    bot: bool
    rating: float | None
    guest: bool = False


class Matched(Reply):
    match_id: str
    seat: int
    opponent: Opponent
    match_length: int
    label: str
    clock_label: str
    rated: bool


class Handshake(Reply):
    header: Header
    h0: str


class NeedEntropy(Reply):
    game: int


class Clocks(Object):
    """In seconds."""

    mode: str
    delay: int
    running: int | None
    left: tuple[float, float]
    delay_left: float


class Event(Reply):
    ev: Signed
    hash: str
    state: Snapshot
    clocks: Clocks | None


class OpponentLeft(Reply):
    grace: int


class OpponentBack(Reply):
    pass


class Resume(Reply):
    match_id: str
    seat: int
    header: Header
    h0: str
    opponent: Opponent
    match_length: int
    rated: bool
    clock_label: str
    last_link: str
    opponent_here: bool
    grace: int
    need_entropy: bool
    hash: str
    state: Snapshot
    clocks: Clocks | None
    events: tuple[Signed, ...]
    acked: bool


class Change(Object):
    before: float | None
    after: float | None


class Changes(Object):
    rated: bool
    you: Change
    opponent: Change


class Record(Reply):
    record: Raw
    rating: Changes


class Aborted(Reply):
    reason: str
    resumable: bool = False


class Puzzle(Reply):
    puzzle: Card
    stats: Stats
    streak: int
    yours: Scored | None = None


class PuzzleResult(Reply):
    date: datetime.date
    hops: Hops
    correct: bool
    equity: float
    loss: float
    best: Hops
    answers: list[Answer]
    already_answered: bool
    streak: int
    stats: Stats


class Account(Reply):
    registered: bool
    username: str | None
    email: str | None  # redacted
    can_register: bool
    just_sent: bool = False


class LoginSent(Reply):
    pass


class AccountDeleted(Reply):
    note: str


class EmailStatus(Reply):
    available: bool
    provider: str | None
    hour: int
    subscribed: bool
    state: str | None
    daily: bool
    email: str | None  # redacted
    just_sent: bool = False
