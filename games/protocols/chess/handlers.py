"""What each packet from a logged-in client does. Handlers raise Refusal to refuse."""

from collections.abc import Callable
from typing import NamedTuple

import chess
from django.utils.translation import gettext as _

from games import meters
from games.live import closing
from games.live.chat import plain_text
from games.live.worker import Worker
from games.models.chat import MAX_LINE_LENGTH
from games.protocols.chess import render, replies, requests
from games.protocols.chess.boards import describe_move
from games.protocols.chess.matchmaking import Matchmaking
from games.protocols.chess.presenter import Presenter
from games.protocols.chess.puzzles import Puzzles
from games.rules.chess import KIND, actions
from games.rules.game import Action, Refusal
from games.sockets.asgi import PING_MS, Scope


class ListedMoves(NamedTuple):
    """A socket's last MovesS2C, and the position that it was for."""

    game_id: str
    ply: int
    ucis: list[str]


class Handlers:
    def __init__(self, worker: Worker, presenter: Presenter, scope: Scope) -> None:
        self._scope = scope
        self._matchmaking = Matchmaking(worker, presenter)
        self._puzzles = Puzzles(worker, presenter)
        self._presenter = presenter
        self._visit = presenter.visit
        self._listed: ListedMoves | None = None

    async def handle(self, packet: requests.Request) -> None:
        match packet:
            case requests.MoveC2S():
                await self._move(packet)
            case requests.PingC2S():
                self._presenter.send(replies.PongS2C())
            case requests.RequestMovesC2S():
                self._list_moves(chess.square(packet.x, packet.y))
            case requests.SpectateGameC2S(game_id):
                await self._spectate(game_id)
            case requests.LeaveGameC2S(reason):
                await self._leave(plain_text((reason or "")[:MAX_LINE_LENGTH]) or None)
            case requests.ResignC2S():
                await self._act(actions.Resign)
            case requests.AbortC2S():
                await self._act(actions.CallOff)
            case requests.OfferTakebackC2S():
                await self._offer_takeback()
            case requests.AnswerTakebackC2S(accept):
                await self._act(lambda seat: actions.AnswerTakeback(seat, accept))
            case requests.WithdrawTakebackC2S():
                await self._act(actions.WithdrawTakeback)
            case requests.ChatC2S(text, game_id):
                await self._visit.say(text, game_id)
            case requests.OfferDrawC2S():
                await self._act(actions.OfferDraw)
            case requests.DeclineDrawC2S():
                await self._act(actions.DeclineDraw)
            case requests.ClaimC2S(draw):
                await self._act(lambda seat: actions.Claim(seat, bool(draw)))
            case requests.PuzzleC2S() | requests.PuzzleAttemptC2S():
                await self._puzzles.handle(packet)
            case requests.LoginC2S():
                raise Refusal(_("You are already logged in."))
            case _:
                await self._matchmaking.handle(packet)

    def refuse(self, packet_type: type, message: str, game_id: str | None) -> None:
        presenter, table = self._presenter, self._visit.table
        game_id = game_id or (table.record.card.id if table else self._visit.last_played)
        if packet_type is requests.MoveC2S:
            presenter.send(replies.MoveResultS2C(game_id, message))
            if table and not presenter.extended:
                presenter.show_state(table.record)  # which unlocks a classic client's board
        elif packet_type is requests.LoginC2S:
            presenter.send(replies.LoginResultS2C(error=message))
        elif packet_type in (requests.CreateGameC2S, requests.RematchC2S):
            presenter.send(replies.CreateGameResultS2C(error=message))
        elif presenter.extended and packet_type is requests.SeekC2S:
            presenter.send(replies.SeekResultS2C(error=message))
        elif presenter.extended:
            presenter.send(replies.ErrorS2C(message))
        # A classic client has no ErrorS2C, so it gets the nearest packet that has an error.
        elif packet_type in _ABOUT_JOINING:
            presenter.send(replies.CreateGameResultS2C(error=message))
        else:
            presenter.send(replies.MoveResultS2C(game_id, message))

    async def _move(self, packet: requests.MoveC2S) -> None:
        table, seat = await self._visit.seat_in(packet.game_id)
        game_id, next_ply = table.record.card.id, render.state_of(table.record).ply + 1
        if packet.uci is not None:
            uci, ply = packet.uci, packet.ply
        else:
            uci, ply = self._listed_move(packet.committed_move_index, game_id, next_ply), next_ply

        def stored() -> None:
            meters.unpublished.moves += 1
            played = ply or render.state_of(table.record).ply + 1
            self._presenter.send(replies.MoveResultS2C(game_id, None, played))

        think_ms = None if packet.think_ms is None else round(packet.think_ms)
        await table.act(actions.Play(seat, uci, ply, think_ms, self._scope.get(PING_MS)), stored)

    def _listed_move(self, index: int | None, game_id: str, ply: int) -> str:
        listed = self._listed
        if index is None:
            raise Refusal(_("A move needs `committedMoveIndex` or `uci`."))
        if listed is None or (listed.game_id, listed.ply) != (game_id, ply):
            raise Refusal(_("Ask for a piece's moves in this position first."))
        if not 0 <= index < len(listed.ucis):
            raise Refusal(_("That is not one of the moves listed."))
        return listed.ucis[index]

    def _list_moves(self, square: chess.Square) -> None:
        table = self._visit.table
        if table is None:
            raise Refusal(_("You are not in a game."))
        state = render.state_of(table.record)
        board = state.position.board
        legal = board.generate_legal_moves(from_mask=chess.BB_SQUARES[square])
        moves = [describe_move(board, move, move.uci()) for move in legal]
        self._listed = ListedMoves(table.record.card.id, state.ply + 1, [m.uci for m in moves])
        self._presenter.send_frame(replies.array_frame("MovesS2C", moves))

    async def _act(self, action: Callable[[int], Action]) -> None:
        table, seat = await self._visit.seat_in(None)
        await table.act(action(seat))

    async def _offer_takeback(self) -> None:
        table, seat = await self._visit.seat_in(None)
        if table.record.card.rated:
            raise Refusal(_("There are no takebacks in a rated game."))
        await table.act(actions.OfferTakeback(seat))

    async def _spectate(self, game_id: str) -> None:
        elsewhere = self._visit.seat is not None and game_id != self._visit.last_played
        if elsewhere and not self._presenter.extended:
            # It would take any other game's packets, even a finished one's, for its own.
            raise Refusal(_("You cannot watch a game while you are playing one."))
        table = await self._visit.look_at(game_id)
        if table is self._visit.table and self._visit.seat is None:
            self._presenter.send(replies.JoinGameS2C(game_id))
        self._presenter.show_state(table.record)

    async def _leave(self, farewell: str | None) -> None:
        visit = self._visit
        if visit.seat is not None:
            if farewell and not await visit.may_speak():
                farewell = None
            await self._act(lambda seat: actions.Leave(seat, farewell))
        elif visit.table:
            try:  # a spectator can leave again and again, so the words pass as a line of chat
                await visit.say(farewell or "", None)
            except Refusal:
                farewell = None
            await visit.stop_watching(farewell)
        elif visit.person:
            await visit.request(closing.withdraw_all, KIND)
        visit.leave_chat()


_ABOUT_JOINING = (
    requests.InviteResponseC2S,
    requests.WithdrawInviteC2S,
    requests.SeekC2S,
    requests.AcceptSeekC2S,
    requests.CancelSeekC2S,
    requests.SpectateGameC2S,
)
