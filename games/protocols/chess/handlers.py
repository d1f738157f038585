"""What each packet from a logged-in client does. Handlers raise Refusal to refuse."""

from collections.abc import Callable
from random import SystemRandom
from typing import NamedTuple

import chess
import msgspec
from django.utils.translation import gettext as _

from games.live import invites
from games.live.worker import Worker
from games.protocols.chess import render, replies, requests
from games.protocols.chess.boards import describe_move
from games.protocols.chess.presenter import Presenter
from games.rules.chess import actions, terms
from games.rules.game import SEATS, Action, Refusal

MAX_FAREWELL_LENGTH = 200
_random = SystemRandom()


class ListedMoves(NamedTuple):
    """A socket's last MovesS2C, and the position that it was for."""

    game_id: str
    ply: int
    ucis: list[str]


class Handlers:
    def __init__(self, worker: Worker, presenter: Presenter) -> None:
        self._worker = worker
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
            case requests.CreateGameC2S():
                await self._invite(packet)
            case requests.InviteResponseC2S(game_id, accept=True):
                await self._visit.accept(game_id)
            case requests.InviteResponseC2S(game_id):
                await self._worker.writer.run(invites.decline, self._visit.user_id, game_id)
            case requests.WithdrawInviteC2S(game_id):
                await self._worker.writer.run(invites.withdraw, self._visit.user_id, game_id)
            case requests.SpectateGameC2S(game_id):
                await self._spectate(game_id)
            case requests.LeaveGameC2S(reason):
                await self._leave(reason[:MAX_FAREWELL_LENGTH] if reason else None)
            case requests.ResignC2S():
                await self._act(actions.Resign)
            case requests.OfferDrawC2S():
                await self._act(actions.OfferDraw)
            case requests.DeclineDrawC2S():
                await self._act(actions.DeclineDraw)
            case requests.ClaimC2S(draw):
                await self._act(lambda seat: actions.Claim(seat, bool(draw)))
            case requests.LoginC2S():
                raise Refusal(_("You are already logged in."))

    def refuse(self, packet_type: type, message: str) -> None:
        presenter, table = self._presenter, self._visit.table
        game_id = table.record.card.id if table else None
        if packet_type is requests.MoveC2S:
            presenter.send(replies.MoveResultS2C(game_id, message))
            if table and not presenter.extended:
                presenter.show_state(table.record)  # which unlocks a classic client's board
        elif packet_type is requests.LoginC2S:
            presenter.send(replies.LoginResultS2C(error=message))
        elif packet_type is requests.CreateGameC2S:
            presenter.send(replies.CreateGameResultS2C(error=message))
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
            played = ply or render.state_of(table.record).ply + 1
            self._presenter.send(replies.MoveResultS2C(game_id, None, played))

        await table.act(actions.Play(seat, uci, ply), stored)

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

    async def _invite(self, packet: requests.CreateGameC2S) -> None:
        if packet.cpu_opponent:
            raise Refusal(_("This server has no computer player."))
        if not packet.requested_opponent:
            raise Refusal(_("Name an opponent."))
        color = _choice("ownColor", packet.own_color, "RANDOM", "WHITE", "BLACK")
        clock = packet.clock
        agreed = terms.propose(
            clock=terms.TimeControl(clock.initial, clock.increment) if clock else None,
            seconds_per_move=packet.max_seconds_per_move,
            chess960=_choice("variant", packet.variant, "STANDARD", "CHESS960") == "CHESS960",
            fen=packet.initial_fen,
            random=_random,
        )
        card = await self._visit.invite(
            packet.requested_opponent,
            msgspec.to_builtins(agreed),
            seat=_random.choice(SEATS) if color == "RANDOM" else int(color == "BLACK"),
            spectating=packet.spectating_enabled is not False,
        )
        self._presenter.send(replies.CreateGameResultS2C(card.id, None, render.game_info(card)))

    async def _spectate(self, game_id: str) -> None:
        table = await self._visit.look_at(game_id)
        if table is self._visit.table and self._visit.seat is None:
            self._presenter.send(replies.JoinGameS2C(game_id))
        self._presenter.show_state(table.record)

    async def _leave(self, farewell: str | None) -> None:
        visit = self._visit
        if visit.seat is not None:
            await self._act(lambda seat: actions.Leave(seat, farewell))
        elif visit.table:
            await visit.stop_watching(farewell)
        elif visit.person:
            await self._worker.writer.run(invites.withdraw_all, visit.user_id)


_ABOUT_JOINING = (requests.InviteResponseC2S, requests.WithdrawInviteC2S, requests.SpectateGameC2S)


def _choice(field: str, given: str | None, default: str, *others: str) -> str:
    value = (given or default).upper()
    if value != default and value not in others:
        options = ", ".join((default, *others))
        raise Refusal(
            _("`%(field)s` is one of %(options)s.") % {"field": field, "options": options}
        )
    return value
