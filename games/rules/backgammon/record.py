"""The record of a finished match: all that is needed to check it, signed by the server."""

from collections.abc import Sequence
from typing import Literal, cast

from msgspec.structs import asdict
from nacl.signing import SigningKey

from games.rules.backgammon import signing
from games.rules.backgammon.events import SignedEvent
from games.rules.backgammon.match import Outcome
from games.rules.backgammon.signing import Hex32, Hex64
from games.rules.backgammon.state import MatchState
from games.rules.backgammon.terms import Header, Strict


class Unsigned(Strict, frozen=True):
    v: Literal[1]
    header: Header
    h0: Hex32
    acks: tuple[Hex64 | None, Hex64 | None]
    events: list[SignedEvent]
    sigs: tuple[list[Hex64 | None], list[Hex64 | None]]  # by seat, then by event
    head: Hex32
    result: Outcome


class MatchRecord(Unsigned, frozen=True):
    server_sig: Hex64

    @property
    def unsigned(self) -> Unsigned:
        return Unsigned(*(getattr(self, name) for name in Unsigned.__struct_fields__))


def seal(state: MatchState, sigs: Sequence[dict[int, str]], server: SigningKey) -> MatchRecord:
    """`sigs` has each seat's signatures by event number. The match must have its outcome."""
    match = state.match
    first, second = ([signed.get(event.n) for event in state.log] for signed in sigs)
    first_ack, second_ack = (ack.sig if ack else None for ack in state.acks)
    unsigned = Unsigned(
        v=1,
        header=match.header,
        h0=match.h0.hex(),
        acks=(first_ack, second_ack),
        events=cast(list[SignedEvent], list(state.log)),
        sigs=(first, second),
        head=match.head.hex(),
        result=cast(Outcome, match.outcome),
    )
    server_sig = signing.sign(server, signing.record_message(unsigned))
    return MatchRecord(**asdict(unsigned), server_sig=server_sig)
