"""Packets from the server. docs/chess-protocol.md describes them."""

import datetime
from collections.abc import Sequence

import msgspec

from games.protocols.chess.objects import (
    Board,
    ChatLine,
    Clocks,
    Color,
    GameInfo,
    Move,
    Object,
    RatingChanges,
    Seek,
    UserInfo,
)
from games.puzzles.chess import Card, Scored
from games.puzzles.daily import Stats


class Addition:
    """Marks a packet type that only extended clients are sent."""

    __slots__ = ()


class LoginResultS2C(Object, frozen=True):
    error: str | None = None
    user: UserInfo | None = None
    token: str | None = None


class KickS2C(Object, frozen=True):
    initiator: str
    reason: str | None


class CreateGameResultS2C(Object, frozen=True):
    game_id: str | None = None
    error: str | None = None
    game_info: GameInfo | None = None


class InviteS2C(Object, frozen=True):
    initiator: str
    game_info: GameInfo
    expires_in_ms: int
    rematch_of: str | None


class InviteSentS2C(InviteS2C, Addition, frozen=True):
    pass


class SeekResultS2C(Object, Addition, frozen=True):
    seek_id: str | None = None
    error: str | None = None


class SeekPostedS2C(Seek, Addition, frozen=True):
    pass


class SeekClosedS2C(Object, Addition, frozen=True):
    seek_id: str
    reason: str


class CountsS2C(Object, Addition, frozen=True):
    online: int
    playing: int


class InviteClosedS2C(Object, Addition, frozen=True):
    game_id: str
    reason: str


class JoinGameS2C(Object, frozen=True):
    game_id: str


class StartGameS2C(Object, frozen=True):
    game_id: str


class UserJoinedS2C(UserInfo, frozen=True):
    pass


class UserLeftS2C(Object, frozen=True):
    user: UserInfo
    reason: str | None


class GameS2C(GameInfo, frozen=True):
    initial_fen: str
    moves: list[str]
    clocks: Clocks | None


class BoardS2C(Object, frozen=True):
    game_id: str
    board: Board


class MoveResultS2C(Object, frozen=True):
    game_id: str | None = None
    error: str | None = None
    ply: int | None = None


class MoveS2C(Object, frozen=True):
    color: Color
    move: Move
    game_id: str
    ply: int
    uci: str
    san: str
    clocks: Clocks | None


class DrawOfferS2C(Object, Addition, frozen=True):
    game_id: str
    by: Color | None


class TakebackOfferS2C(Object, Addition, frozen=True):
    game_id: str
    by: Color | None


class ClocksS2C(Object, Addition, frozen=True):
    game_id: str
    clocks: Clocks | None


class ChatS2C(ChatLine, Addition, frozen=True):
    game_id: str
    room: str


class ChatHistoryS2C(Object, Addition, frozen=True):
    game_id: str
    room: str
    lines: list[ChatLine]


class AwayS2C(Object, Addition, frozen=True):
    game_id: str
    color: Color
    claim_in_ms: int


class BackS2C(Object, Addition, frozen=True):
    game_id: str
    color: Color


class GameEndedS2C(Object, frozen=True):
    mate_kind: str
    winner: UserInfo | None
    game_id: str
    result: str
    reason: str
    clocks: Clocks | None
    repeated_plies: list[int]
    ratings: RatingChanges | None
    move_clocks: list[int | None]


class PongS2C(Object, Addition, frozen=True):
    pass


class NoticeS2C(Object, Addition, frozen=True):
    kind: str
    id: int
    message: str


class ErrorS2C(Object, Addition, frozen=True):
    message: str


class PuzzleS2C(Object, Addition, frozen=True):
    puzzle: Card
    stats: Stats
    streak: int
    yours: Scored | None


class PuzzleReplyS2C(Object, Addition, frozen=True):
    reply: str


class PuzzleResultS2C(Object, Addition, frozen=True):
    date: datetime.date
    moves: list[str]
    correct: bool
    solution: list[str]
    already_answered: bool
    streak: int
    stats: Stats


class _Envelope(Object, frozen=True):
    type: str
    data: object


_encode = msgspec.json.Encoder().encode


def frame(packet: Object) -> str:
    return _encode(_Envelope(type(packet).__name__, packet)).decode()


def array_frame(packet_type: str, items: Sequence[object]) -> str:
    """The lists and MovesS2C are bare arrays."""
    return _encode(_Envelope(packet_type, items)).decode()
