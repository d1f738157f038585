"""Messages from the client. docs/backgammon-protocol.md describes them."""

import datetime
import json
import re
import unicodedata
from typing import Annotated, Any, NoReturn, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from games.live.chat import DIRECTION_OVERRIDES
from games.rules.backgammon.board import BAR, OFF
from games.rules.backgammon.events import Die, Level
from games.rules.backgammon.signing import Hex32
from games.rules.backgammon.terms import CLOCKS, DIFFICULTIES, FORMATS, MAX_AUTO_DOUBLES, Terms
from games.rules.game import Refusal

MAX_NAME_LENGTH = 24
NO_NAME = "anon"

T = TypeVar("T")

AnyCaseHex32 = Annotated[str, Meta(pattern=r"^[0-9a-fA-F]{64}\Z")]
AnyCaseHex64 = Annotated[str, Meta(pattern=r"^[0-9a-fA-F]{128}\Z")]


def kebab(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"-\1", name).lower()


class Request(Struct, tag_field="t", tag=kebab, rename="camel"):
    """A field of type Any has a default that stands in for whatever is not valid."""


class Hello(Request):
    name: Any = None
    pub: Any = None
    sig: Any = None
    tip: Any = None
    resumable: Any = False

    def __post_init__(self) -> None:
        self.name = _readable(self.name if isinstance(self.name, str) else "")
        self.pub, self.sig, self.tip = _hex(self.pub, 64), _hex(self.sig, 128), _hex(self.tip, 64)


def _readable(name: str) -> str:
    kept = (
        character
        for character in name[: 100 * MAX_NAME_LENGTH]
        if unicodedata.category(character) not in ("Cc", "Cs")
        and unicodedata.bidirectional(character) not in DIRECTION_OVERRIDES
    )
    return "".join(kept).strip()[:MAX_NAME_LENGTH] or NO_NAME


def _hex(value: object, digits: int) -> str | None:
    valid = isinstance(value, str) and re.fullmatch(rf"[0-9a-fA-F]{{{digits}}}", value)
    return str(value).lower() if valid else None


class Seek(Request):
    match_length: Any = None
    clock: Any = None
    vs_bot: Any = False
    difficulty: Any = None
    private: Any = False
    rated: Any = True
    beavers: Any = False
    auto_double_cap: Any = 0

    @property
    def terms(self) -> Terms:
        length, cap = _number(self.match_length), _number(self.auto_double_cap)
        return Terms(
            match_length=int(length) if length in FORMATS else 3,
            clock=self.clock if self.clock in list(CLOCKS) else "standard",
            beavers=bool(self.beavers),
            auto_double_cap=int(min(max(cap, 0), MAX_AUTO_DOUBLES)),
        )

    @property
    def level(self) -> str:
        return str(self.difficulty) if self.difficulty in DIFFICULTIES else "medium"


def _number(value: Any) -> float:
    return value if type(value) in (int, float) else 0


class Join(Request):
    id: Annotated[str, Meta(max_length=12)]


class Cancel(Request):
    pass


class Rematch(Request):
    pass


class Lobby(Request):
    pass


class Ack(Request):
    sig: Any = None

    def __post_init__(self) -> None:
        self.sig = _hex(self.sig, 128)


class Entropy(Request):
    x: AnyCaseHex32


class Action(Request):
    expect: int
    action: Any = None  # a `Move`, which is read only if `expect` is right


class Sig(Request):
    n: int
    sig: AnyCaseHex64


class Abandon(Request):
    pass


class Register(Request):
    username: str
    email: str
    jwk: Any = None
    code: Annotated[str, Meta(pattern=r"^[^\ud800-\udfff]*\Z")] = ""


class LoginLink(Request):
    email: Any = None


class Account(Request):
    pass


class DeleteAccount(Request):
    confirm: Any = None


class Subscribe(Request):
    email: str


class EmailPrefs(Request):
    daily: bool | None = None
    forget: bool = False


class EmailStatus(Request):
    pass


class Move(Struct, tag_field="type", tag=kebab):
    pass


class Roll(Move):
    x: Hex32


class Hop(Struct):
    start: Annotated[int, Meta(ge=0, le=BAR)] = field(name="from")
    to: Annotated[int, Meta(ge=0, le=OFF)]
    die: Die


class Play(Move):
    hops: Annotated[list[Hop], Meta(max_length=4)]


class Puzzle(Request):
    pass


class PuzzleAttempt(Request):
    hops: Annotated[list[Hop], Meta(max_length=4)]
    date: datetime.date | None = None


class Double(Move):
    pass


class Take(Move):
    pass


class Pass(Move):
    pass


class Beaver(Move):
    pass


class Resign(Move):
    level: Level


class ResignAccept(Move):
    pass


class ResignDecline(Move):
    pass


AnyMove = Roll | Play | Double | Take | Pass | Beaver | Resign | ResignAccept | ResignDecline


class _Moves(Struct):
    """msgspec works a struct's types out once, but a bare union's on every call."""

    action: AnyMove


TYPES: dict[str, type[Request]] = {
    kebab(request.__name__): request for request in Request.__subclasses__()
}


def _not_json(word: str) -> NoReturn:
    raise ValueError(word)


# Not msgspec's, which takes a lone surrogate for malformed JSON. A name only loses it.
_decode = json.JSONDecoder(parse_constant=_not_json).decode


def parse(text: str) -> Request | None:
    """The message in a frame, or None for a frame to ignore. Raises Refusal."""
    try:
        message = _decode(text)
        request = TYPES[message["t"]]
    except (ValueError, RecursionError, KeyError, TypeError):
        return None
    return _converted(message, request, message["t"])


def parse_move(action: object) -> AnyMove:
    """Raises Refusal."""
    return _converted({"action": action}, _Moves, "action").action


def _converted(message: object, shape: type[T], name: str) -> T:
    try:
        return msgspec.convert(message, shape)
    except msgspec.ValidationError as error:
        raise Refusal(f"bad {name}: {str(error)[:200]}") from None
    except UnicodeError:
        raise Refusal(f"bad {name}: a string is not Unicode") from None
