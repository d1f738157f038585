"""Packets from the client. docs/chess-protocol.md describes them."""

import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from games.protocols.chess.objects import ClockTerms
from games.puzzles.chess import OwnMoves

Coordinate = Annotated[int, Meta(ge=0, le=7)]
Short = Annotated[str, Meta(max_length=200)]


class Request(Struct, rename="camel"):
    pass


class LoginC2S(Request):
    username: Short | None = None
    password: Annotated[str, Meta(max_length=1024)] | None = None
    token: Short | None = None
    extended: bool | None = None
    watch_only: bool | None = None
    invite_code: Short | None = None


class Proposal(Request):
    """The terms of an invite or a seek."""

    own_color: Short | None = None
    max_seconds_per_move: int | None = None
    spectating_enabled: bool | None = None
    clock: ClockTerms | None = None
    rated: bool | None = None
    variant: Short | None = None
    initial_fen: str | None = None


class CreateGameC2S(Proposal):
    cpu_opponent: bool | None = None
    difficulty: Short | None = None
    requested_opponent: Short | None = None


class SeekC2S(Proposal):
    private: bool | None = None


class AcceptSeekC2S(Request):
    seek_id: Short


class CancelSeekC2S(Request):
    seek_id: Short


class RematchC2S(Request):
    game_id: Short


class InviteResponseC2S(Request):
    game_id: Short
    accept: bool


class WithdrawInviteC2S(Request):
    game_id: Short


class SpectateGameC2S(Request):
    game_id: Short


class LeaveGameC2S(Request):
    reason: str | None = None


class RequestMovesC2S(Request):
    x: Coordinate
    y: Coordinate


class MoveC2S(Request):
    committed_move_index: int | None = None
    uci: Short | None = None
    ply: int | None = None
    think_ms: Annotated[float, Meta(ge=-1e12, le=1e12)] | None = None
    game_id: Short | None = None


class ResignC2S(Request):
    pass


class AbortC2S(Request):
    pass


class OfferTakebackC2S(Request):
    pass


class AnswerTakebackC2S(Request):
    accept: bool


class WithdrawTakebackC2S(Request):
    pass


class ChatC2S(Request):
    text: str
    game_id: Short | None = None


class OfferDrawC2S(Request):
    pass


class DeclineDrawC2S(Request):
    pass


class ClaimC2S(Request):
    draw: bool | None = None


class PuzzleC2S(Request):
    pass


class PuzzleAttemptC2S(Request):
    moves: OwnMoves
    date: datetime.date | None = None


class PingC2S(Request):
    pass


class BadFields(Exception):
    def __init__(self, packet_type: type[Request], problem: str) -> None:
        super().__init__(f"{packet_type.__name__}: {problem}")
        self.packet_type = packet_type


class _Envelope(Struct):
    type: str
    data: Raw = Raw(b"null")


TYPES: list[type[Request]] = [kind for name, kind in globals().items() if name.endswith("C2S")]

_envelope = msgspec.json.Decoder(_Envelope)
_decoders: dict[str, tuple[type[Request], msgspec.json.Decoder[Any]]] = {
    packet_type.__name__: (packet_type, msgspec.json.Decoder(packet_type | None))
    for packet_type in TYPES
}


def parse(text: str) -> Request | None:
    """The packet in a frame, or None for a frame to ignore. Raises BadFields."""
    # The type is read first, since msgspec reports an unknown tag and a bad field alike.
    try:
        envelope = _envelope.decode(text)
        packet_type, decoder = _decoders[envelope.type]
    except (msgspec.DecodeError, RecursionError, KeyError):
        return None
    try:
        packet: Request = decoder.decode(envelope.data) or decoder.decode(b"{}")
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFields(packet_type, str(error)) from None
    return packet
