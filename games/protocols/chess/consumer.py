"""The chess socket: logs a client in, then hands each packet to its handler."""

import asyncio
import logging
from functools import partial
from typing import cast

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import identity
from games.live.admission import Identify, check_password
from games.live.database import Unavailable
from games.live.worker import Worker
from games.protocols.chess import replies, requests
from games.protocols.chess.handlers import Handlers
from games.protocols.chess.presenter import Presenter
from games.rules.game import Refusal
from games.sockets import limits
from games.sockets.asgi import Scope
from games.sockets.consumer import SocketConsumer

logger = logging.getLogger(__name__)


class ChessConsumer(SocketConsumer):
    def __init__(self, worker: Worker) -> None:
        super().__init__(worker.gate)
        self._worker = worker
        self._presenter: Presenter | None = None
        self._handlers: Handlers | None = None
        self._failed_logins = 0

    def opened(self) -> None:
        self._login_timer = asyncio.get_running_loop().call_later(
            settings.LOGIN_TIMEOUT_S, self.outbox.close, limits.NO_LOGIN
        )

    async def closed(self) -> None:
        self._login_timer.cancel()
        if self._presenter:
            await self._presenter.visit.end()

    async def received(self, text: str) -> None:
        try:
            packet = requests.parse(text)
        except requests.BadFields as error:
            self._refuse(error.packet_type, str(error))
            return
        try:
            if packet and self._handlers:
                await self._handlers.handle(packet)
            elif isinstance(packet, requests.LoginC2S):
                await self._log_in(packet)
        except Unavailable as error:
            if self._handlers:
                self._refuse(type(packet), str(error), packet)
            else:  # a refusal would tell the client that its credentials are bad
                self.outbox.close(limits.TRY_AGAIN)
        except Refusal as refusal:
            self._refuse(type(packet), str(refusal), packet)
        except ValidationError as error:
            self._refuse(type(packet), " ".join(error.messages), packet)
        except Exception:
            logger.exception("Handling %s failed", type(packet).__name__)
            self._refuse(type(packet), _("Something went wrong on the server."), packet)

    def _refuse(self, packet_type: type, message: str, packet: object = None) -> None:
        if self._handlers:
            self._handlers.refuse(packet_type, message, getattr(packet, "game_id", None))
        elif packet_type is requests.LoginC2S:
            self.outbox.put(replies.frame(replies.LoginResultS2C(error=message)))
            logger.info("Refused a login from %s: %s", self.address, message)
            self._failed_logins += 1
            if self._failed_logins >= limits.MAX_FAILED_LOGINS:
                self.outbox.close(limits.TOO_MANY_LOGINS)

    async def _log_in(self, login: requests.LoginC2S) -> None:
        identify = None if login.watch_only else await self._credentials(login)
        presenter = self._presenter = Presenter(
            self._worker,
            self.outbox,
            extended=bool(login.extended),
            typed_name=login.username or "",
        )
        try:
            if identify:
                await presenter.visit.begin(identify, self.address)
            else:
                await presenter.visit.begin_watching(partial(self._watcher, login.token))
        except Exception:
            self._presenter = None
            await presenter.visit.end()
            raise
        self._login_timer.cancel()
        self._handlers = Handlers(self._worker, presenter, cast(Scope, self.scope))

    async def _credentials(self, login: requests.LoginC2S) -> Identify:
        if login.password:
            name, code = login.username or "", login.invite_code or ""
            return await check_password(name, login.password, self.address, code)
        if login.token:
            return partial(identity.by_token, login.token, self.address)
        if login.username is not None:
            return partial(identity.as_new_guest, login.username, self.address)
        return partial(identity.by_session, self.session_key)

    def _watcher(self, token: str | None) -> identity.Identity | None:
        if token:
            return identity.by_token(token, self.address)
        return identity.if_signed_in(self.session_key)
