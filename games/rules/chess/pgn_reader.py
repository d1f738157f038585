"""Whole games from PGN text, or a refusal that names the cause and the place."""

import re
from collections.abc import Callable, Iterator
from gettext import gettext as _

import chess
import chess.pgn
from msgspec import Struct

from games.rules.chess.events import Moved, Reason
from games.rules.chess.pgn_tokens import Token, line_of, tag_of, tokens
from games.rules.chess.position import Position
from games.rules.chess.terms import (
    INCREMENT_S,
    INITIAL_S,
    MAX_MOVE_NUMBER,
    Terms,
    TimeControl,
    faults_of,
)
from games.rules.game import Ended, Refusal

MAX_PLIES = 2000
MAX_TAGS = 100
MAX_TAG_LENGTH = 255  # as in the standard
USUAL_RULES = ("", "?", "standard", "chess", "classical", "normal", "from position")
WINNERS = {"1-0": 0, "0-1": 1, "1/2-1/2": None}

_CLOCK = re.compile(r"\[%clk\s+([0-9]{1,3}):([0-9]{1,2}):([0-9]{1,2}(?:\.[0-9]{1,9})?)\s*\]")
_TIME_CONTROL = re.compile(r"([0-9]{1,6})(?:\+([0-9]{1,4}))?")
_TAG_LINE = re.compile(r'^\[(?:Event|White|Result) "', re.MULTILINE)
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f]")


class ReadGame(Struct, frozen=True):
    """A game's main line, with its clock times. Other comments and variations are not kept."""

    tags: dict[str, str]
    terms: Terms  # with a clock only if every move has a time to show on it
    time_control: TimeControl | None
    moves: list[Moved]
    ending: Ended


def read(text: str, *, pause: Callable[[], None] = lambda: None) -> Iterator[ReadGame]:
    """Raises Refusal. `pause` is called between tokens, for a caller who shares the processor."""
    draft = _Draft(1)
    for token in tokens(text):
        pause()
        if token.lastgroup == "tag" and draft.board is not None:
            yield draft.finish(None)
            draft = _Draft(draft.number + 1)
        draft.take(token)
        if token.lastgroup == "result" and not draft.depth:
            yield draft.finish(_plain_result(token[0]))
            draft = _Draft(draft.number + 1)
    if draft.last:
        yield draft.finish(None)
    elif draft.number == 1:
        raise Refusal(_("There is no game in this text."))


class _Draft:
    """The game being read."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.tags: dict[str, str] = {}
        self.tag_tokens: dict[str, Token] = {}
        self.board: chess.Board | None = None  # set up once the tags are over
        self.moves: list[Moved] = []
        self.depth = 0  # of variations
        self.numbering: int | None = None  # how far the text's move numbers are from the board's
        self.open_number: Token | None = None  # one that no move has followed yet
        self.last: Token | None = None

    def take(self, token: Token) -> None:
        kind = token.lastgroup
        if kind in ("space", "remark"):
            return
        if kind == "comment":
            self._comment(token)
            return
        self.last = token
        if kind == "tag":
            self._tag(token)
            return
        if kind == "unknown" and (not self.depth or token[0].startswith(("{", "["))):
            raise self._refusal(_unknown(token[0]))
        board = self.board or self._set_up()
        if kind == "open":
            if not self.depth:
                self.opened_at = token
            self.depth += 1
        elif kind == "close":
            if not self.depth:
                raise self._refusal(_("this ) closes no variation."))
            self.depth -= 1
        elif self.depth:
            return
        elif kind == "null":
            raise self._refusal(_("{} is a null move, which no game can have.").format(token[0]))
        elif kind == "number":
            self._number(board, int(token["digits"]))
            self.open_number = token
        elif kind == "move":
            self._move(board, token[0])
            self.open_number = None

    def finish(self, marker: str | None) -> ReadGame:
        """`marker` is the result that follows the moves."""
        if self.depth:
            raise self._refusal(_("this ( opens a variation that never closes."), self.opened_at)
        if not self.tags and not self.moves:
            raise self._refusal(_("there are neither tags nor moves."))
        board = self.board or self._set_up()
        stated = _plain_result(self.tags.get("Result", ""))
        if marker is None and board.is_checkmate():
            marker = board.result()
        if marker is None and self.open_number:
            cause = _("the game looks cut off: no move follows {!r}.").format(self.open_number[0])
            raise self._refusal(cause, self.open_number)
        # Moves typed by hand have neither tags nor a result.
        if marker is None and (self.tags or self.number > 1):
            raise self._refusal(
                _("the game looks cut off: its moves must end with 1-0, 0-1, 1/2-1/2 or *.")
            )
        if stated in WINNERS and marker in WINNERS and stated != marker:
            raise self._refusal(
                _("the Result tag says {}, but the moves end with {}.").format(stated, marker)
            )
        result = stated if stated in WINNERS else marker or "*"

        control = _time_control(self.tags.get("TimeControl", ""))
        timed = self.moves and all(moved.clock_ms is not None for moved in self.moves)
        terms = Terms(
            fen=self.fen,
            chess960=board.chess960,
            from_position=not board.chess960 and self.fen != chess.STARTING_FEN,
            clock=control if timed and control and _fits_our_clocks(control) else None,
        )
        return ReadGame(self.tags, terms, control, self.moves, _ending(board, result))

    def _tag(self, token: Token) -> None:
        name, value = tag_of(token)
        if name in self.tags:
            raise self._refusal(_("there is a second {} tag before any move.").format(name[:40]))
        if len(self.tags) == MAX_TAGS:
            raise self._refusal(_("a game may have at most {} tags.").format(MAX_TAGS))
        if max(len(name), len(value)) > MAX_TAG_LENGTH:
            raise self._refusal(_("a tag may have at most {} characters.").format(MAX_TAG_LENGTH))
        if _CONTROL_CHARACTER.search(value):
            raise self._refusal(_("the {} tag has a control character in it.").format(name))
        self.tags[name], self.tag_tokens[name] = value, token

    def _set_up(self) -> chess.Board:
        variant, at_fen = self.tags.get("Variant", "").strip(), self.tag_tokens.get("FEN")
        chess960 = chess.pgn.Headers(Variant=variant).is_chess960()
        if not chess960 and variant.lower() not in USUAL_RULES:
            raise self._refusal(
                _("only chess and Chess960 can be imported, not {!r}.").format(variant),
                self.tag_tokens["Variant"],
            )
        try:
            board = chess.Board(self.tags.get("FEN") or chess.STARTING_FEN, chess960=chess960)
        except ValueError as error:
            raise self._refusal(_("the FEN cannot be read: {}.").format(error), at_fen) from None
        board.chess960 = chess960 or board.has_chess960_castling_rights()
        # Position editors leave rights that no piece could use.
        board.castling_rights, board.promoted = board.clean_castling_rights(), chess.BB_EMPTY
        if faults := faults_of(board):
            raise self._refusal(_("the FEN is not a legal position: {}.").format(faults), at_fen)
        if max(board.fullmove_number, board.halfmove_clock) > MAX_MOVE_NUMBER:
            raise self._refusal(_("the FEN counts more moves than any game has."), at_fen)
        self.board, self.fen = board, board.fen()
        return board

    def _number(self, board: chess.Board, written: int) -> None:
        """Where moves are missing and the rest happen to be legal, only the numbers show it."""
        if self.numbering is None:
            self.numbering = written - board.fullmove_number if "FEN" in self.tags else 0
        if written != (due := board.fullmove_number + self.numbering):
            raise self._refusal(_("move {} stands where move {} is due.").format(written, due))

    def _move(self, board: chess.Board, written: str) -> None:
        if len(self.moves) == MAX_PLIES:
            raise self._refusal(_("a game may have at most {} moves.").format(MAX_PLIES // 2))
        try:
            move = board.parse_san(written.rstrip("+#"))
        except ValueError as error:
            number = board.fullmove_number + (self.numbering or 0)
            ambiguous = isinstance(error, chess.AmbiguousMoveError)
            cause = _("{} could be either of two moves.") if ambiguous else _("{} is not legal.")
            named = f"{number}{'.' if board.turn else '...'} {written}"
            raise self._refusal(cause.format(named)) from None
        self.moves.append(Moved(move.uci(), board.san_and_push(move)))

    def _comment(self, token: Token) -> None:
        if _TAG_LINE.search(token[0]):
            raise self._refusal(_("this { opens a comment that runs into the next game."), token)
        # The standard allows this, but it is what a lost } looks like, with moves swallowed.
        if "{" in token[0][1:]:
            cause = _("the comment {!r} is not closed before the next {{.").format(token[0][:20])
            raise self._refusal(cause, token)
        if self.moves and not self.depth and (clock := _CLOCK.search(token[0])):
            hours, minutes, seconds = map(float, clock.groups())
            clock_ms = round((hours * 3600 + minutes * 60 + seconds) * 1000)
            self.moves[-1] = Moved(self.moves[-1].uci, self.moves[-1].san, clock_ms)

    def _refusal(self, cause: str, token: Token | None = None) -> Refusal:
        token = token or self.last
        line = line_of(token) if token else 1
        return Refusal(_("Game {}, line {}: {}").format(self.number, line, cause))


def _unknown(text: str) -> str:
    if text.startswith("{"):
        return _("this { opens a comment that never closes.")
    if text.startswith("["):
        return _('{!r} is not a tag like [White "Ann"].').format(text)
    return _("{!r} is not PGN: a tag, a move such as Nf3, or a result should be here.").format(text)


def _plain_result(text: str) -> str:
    return text.strip().replace("\N{EN DASH}", "-").replace("½", "1/2")


def _time_control(text: str) -> TimeControl | None:
    found = _TIME_CONTROL.fullmatch(text)
    control = TimeControl(int(found[1]), int(found[2] or 0)) if found else None
    return control if control and control.expected_s else None


def _fits_our_clocks(control: TimeControl) -> bool:
    return control.initial_s in INITIAL_S and control.increment_s in INCREMENT_S


def _ending(board: chess.Board, result: str) -> Ended:
    """The text's result stands. The last position gives the reason, if it agrees."""
    if result not in WINNERS:
        return Ended(Reason.IMPORTED, counts=False)
    reason = Position.first(board).verdict()
    if reason is None and board.is_repetition(3):
        reason = Reason.THREEFOLD_REPETITION
    on_the_board = board.result() if reason is Reason.CHECKMATE else "1/2-1/2"
    return Ended(reason if reason and result == on_the_board else Reason.IMPORTED, WINNERS[result])
