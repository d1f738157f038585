"""The backgammon socket: hands each message to its handler, and each failure to the client."""

import logging
from contextlib import suppress
from typing import cast

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.live.database import Unavailable
from games.live.matches.dealer import state_of
from games.live.matches.notary import Notary
from games.live.table import Table
from games.live.worker import Worker
from games.protocols.backgammon import (
    account,
    matchmaking,
    playing,
    puzzles,
    render,
    replies,
    requests,
)
from games.protocols.backgammon.session import Session
from games.rules.backgammon.events import NoResult
from games.rules.game import Action, Disconnect, Interrupt, Refusal
from games.sockets import limits
from games.sockets.asgi import Scope, header
from games.sockets.consumer import SocketConsumer

logger = logging.getLogger(__name__)

ORDERLY_CLOSES = (1000, 1001)


class BackgammonConsumer(SocketConsumer):
    def __init__(self, worker: Worker, notary: Notary) -> None:
        super().__init__(worker.gate)
        self._worker = worker
        self._notary = notary
        self._puzzles = puzzles.Puzzles(worker)
        self._session: Session | None = None
        self._parting: tuple[Table, Action] | None = None  # for its match, at a restart
        self._refused_hellos = 0

    def opened(self) -> None:
        self._session = Session(
            self._worker,
            self._notary,
            self.outbox,
            address=self.address,
            host_name=header(cast(Scope, self.scope), b"host"),
            cookie=self.session_key,
        )
        self._send(render.welcome(self._session.challenge))

    def restarting(self) -> None:
        presenter = self._session.presenter if self._session else None
        table, seat = (presenter.visit.table, presenter.visit.seat) if presenter else (None, None)
        if table is None or seat is None:
            return
        if state_of(table.record).over:
            self._parting = table, Disconnect(seat)  # so that the next `hello` gets the record
            return
        self._send(render.aborted(NoResult.SERVER_RESTART, resumable=table.survives_restart))
        if not table.survives_restart:
            self._parting = table, Interrupt()

    async def closed(self) -> None:
        if self.close_code in ORDERLY_CLOSES:
            self._note_alive()
        try:
            with suppress(Unavailable):
                if self._parting:
                    table, action = self._parting
                    await table.act(action)
                if self._gate.shut:
                    await self._notary.flush()
        finally:
            if self._session:
                await self._session.end()

    async def received(self, text: str) -> None:
        request = None
        try:
            if (request := requests.parse(text)) and self._session:
                await self._handle(self._session, request)
        except Unavailable as error:
            if isinstance(request, requests.Hello):  # an error would say that the key is refused
                self.outbox.close(limits.TRY_AGAIN)
            else:
                self._send(replies.Error(str(error)))
        except Refusal as refusal:
            self._send(replies.Error(str(refusal)))
        except ValidationError as error:
            self._send(replies.Error(" ".join(error.messages)))
            if isinstance(request, requests.Hello):
                self._count_refused_hello(" ".join(error.messages))
        except Exception:
            logger.exception("Handling %s failed", type(request).__name__)
            self._send(replies.Error(_("Something went wrong on the server.")))

    async def _handle(self, session: Session, request: requests.Request) -> None:
        if isinstance(request, playing.InMatch):
            await playing.handle(session.greeted, self._notary, request)
            return
        self._note_alive()  # not for the above, which may have crossed the end of their match
        if isinstance(request, matchmaking.Asking):
            await matchmaking.ask(self._worker, session, request)
        elif isinstance(request, requests.Hello):
            await session.hello(request)
        elif isinstance(request, account.Asking):
            self._send(await account.ask(self._worker, session, request))
        elif isinstance(request, puzzles.Asking):
            self._send(await self._puzzles.ask(session, request))
        elif isinstance(request, requests.Lobby):
            await session.show_lobby()
        elif isinstance(request, requests.Cancel):
            self._send(await matchmaking.cancel(session))

    def _note_alive(self) -> None:
        if self._session and self._session.presenter:
            self._session.presenter.note_alive()

    def _count_refused_hello(self, message: str) -> None:
        logger.info("Refused a hello from %s: %s", self.address, message)
        self._refused_hellos += 1
        if self._refused_hellos >= limits.MAX_FAILED_LOGINS:
            self.outbox.close(limits.TOO_MANY_LOGINS)

    def _send(self, reply: replies.Reply) -> None:
        self.outbox.put(replies.frame(reply))
