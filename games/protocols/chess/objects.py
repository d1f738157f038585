"""The objects that packets are made of. docs/chess-protocol.md describes them."""

from typing import Literal

from msgspec import Struct

Color = Literal["WHITE", "BLACK"]
COLORS: tuple[Color, Color] = ("WHITE", "BLACK")  # by seat


class Object(Struct, frozen=True, rename="camel", gc=False):
    pass


class UserInfo(Object, frozen=True):
    username: str
    status: Literal["ONLINE", "PLAYING", "SPECTATING", "OFFLINE"]
    game_id: str | None
    games_won: int
    games_lost: int
    games_drawn: int
    guest: bool


class ClockTerms(Object, frozen=True):
    initial: int
    increment: int = 0


class Rating(Object, frozen=True):
    value: int
    provisional: bool


class RatingChange(Object, frozen=True):
    before: int
    after: int


class RatingChanges(Object, frozen=True):
    white: RatingChange
    black: RatingChange


class Terms(Object, frozen=True, kw_only=True):
    max_seconds_per_move: int
    spectating_enabled: bool
    clock: ClockTerms | None
    rated: bool
    variant: Literal["STANDARD", "CHESS960"]
    from_position: bool
    initial_fen: str | None
    speed: str


class GameInfo(Terms, frozen=True):
    id: str
    white_player: UserInfo | None
    black_player: UserInfo | None
    difficulty: str | None
    white_rating: Rating | None
    black_rating: Rating | None


class Seek(Terms, frozen=True):
    seek_id: str
    user: UserInfo
    rating: Rating | None
    color: Color | None
    private: bool


class ChatLine(Object, frozen=True):
    id: int
    username: str
    text: str


class Clocks(Object, frozen=True):
    white: int
    black: int
    running: Color | None
    move_limit: int | None


class Position(Object, frozen=True):
    x: int
    y: int


class Piece(Object, frozen=True):
    type: str
    color: Color
    symbol: str
    x: int
    y: int


class Board(Object, frozen=True):
    pieces: list[Piece | None]
    max_x: int = 7
    max_y: int = 7


class Move(Object, frozen=True, tag=True):
    source_pos: Position
    target_pos: Position
    uci: str


class NormalMove(Move, frozen=True):
    pass


class CaptureMove(Move, frozen=True):
    captured: Piece


class EnPassantMove(Move, frozen=True):
    captured: Piece


class CastlingMove(Move, frozen=True):
    other: Piece
    other_move: NormalMove


class PromotionMove(Move, frozen=True):
    captured: Piece | None
    replacement: Piece
