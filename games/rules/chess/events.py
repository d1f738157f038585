from enum import StrEnum, auto

from games.rules.game import Away, Back, Began, Ended, Event, Resumed


class Reason(StrEnum):
    CHECKMATE = auto()
    STALEMATE = auto()
    RESIGNATION = auto()
    AGREEMENT = auto()
    TIMEOUT = auto()
    TIMEOUT_VS_INSUFFICIENT_MATERIAL = auto()
    INSUFFICIENT_MATERIAL = auto()
    THREEFOLD_REPETITION = auto()
    FIFTY_MOVES = auto()
    ABANDONED = auto()
    ABORTED = auto()
    ADJUDICATED = auto()
    IMPORTED = auto()  # a file gave the result, and the board does not say why


class Moved(Event, frozen=True):
    uci: str
    san: str
    clock_ms: int | None = None  # what the mover then had left, increment included
    lag_budget_ms: int | None = None  # the mover's, after any refund for this move


class DrawOffered(Event, frozen=True, tag="draw_offered"):
    seat: int


class DrawDeclined(Event, frozen=True, tag="draw_declined"):
    pass


class TakebackOffered(Event, frozen=True, tag="takeback_offered"):
    seat: int


class TakebackDropped(Event, frozen=True, tag="takeback_dropped"):
    seat: int  # who declined or withdrew it


class TookBack(Event, frozen=True, tag="took_back"):
    plies: int


class Left(Event, frozen=True):
    seat: int
    farewell: str | None = None


ChessEvent = (
    Moved
    | DrawOffered
    | DrawDeclined
    | TakebackOffered
    | TakebackDropped
    | TookBack
    | Left
    | Began
    | Resumed
    | Away
    | Back
    | Ended
)


def result_text(ending: Ended | None) -> str:
    """The result as PGN writes it."""
    if ending is None or not ending.counts:
        return "*"
    return {0: "1-0", 1: "0-1", None: "1/2-1/2"}[ending.winner]
