"""Packets from the server. docs/chess-protocol.md describes them."""

from collections.abc import Sequence

import msgspec

from games.protocols.chess.objects import Board, Clocks, Color, GameInfo, Move, Object, UserInfo


class Addition(Object, frozen=True):
    """A packet type that only extended clients are sent."""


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


class InviteSentS2C(Addition, frozen=True):
    initiator: str
    game_info: GameInfo
    expires_in_ms: int


class InviteClosedS2C(Addition, frozen=True):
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


class DrawOfferS2C(Addition, frozen=True):
    game_id: str
    by: Color | None


class AwayS2C(Addition, frozen=True):
    game_id: str
    color: Color
    claim_in_ms: int


class BackS2C(Addition, frozen=True):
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
    ratings: None = None


class PongS2C(Addition, frozen=True):
    pass


class ErrorS2C(Addition, frozen=True):
    message: str


class _Envelope(Object, frozen=True):
    type: str
    data: object


_encode = msgspec.json.Encoder().encode


def frame(packet: Object) -> str:
    return _encode(_Envelope(type(packet).__name__, packet)).decode()


def array_frame(packet_type: str, items: Sequence[object]) -> str:
    """UserListS2C, GamesS2C and MovesS2C are bare arrays."""
    return _encode(_Envelope(packet_type, items)).decode()
