"""Who a backgammon socket is. It may say `hello` many times: with a new tip, or as someone else."""

from collections.abc import Awaitable
from datetime import timedelta
from functools import partial
from secrets import token_hex

import msgspec
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from accounts import keys, sql
from accounts.identity import Identity, if_signed_in
from accounts.models import User
from games.live import closing, lobby, records
from games.live.cards import RatingBook, people
from games.live.matches import host, secrets
from games.live.matches.notary import Notary
from games.live.worker import Worker
from games.models import Invite, SealedRecord
from games.protocols.backgammon import replies, requests
from games.protocols.backgammon.presenter import Presenter
from games.rules.backgammon import KIND, signing
from games.rules.backgammon.state import GRACE_MS
from games.rules.game import Refusal
from games.sockets.outbox import Outbox


class Session:
    def __init__(
        self,
        worker: Worker,
        notary: Notary,
        outbox: Outbox,
        *,
        address: str,
        host_name: str,
        cookie: str | None,
    ) -> None:
        self.challenge = token_hex(16)
        self.address = address
        self.pub: str | None = None  # once it has verified
        self.ticket: host.Ticket | None = None
        self.presenter: Presenter | None = None
        self._worker = worker
        self._notary = notary
        self._new_presenter = partial(Presenter, worker, notary, outbox)
        self._login = signing.login_message(self.challenge, host_name, secrets.server_pub())
        self._cookie = cookie
        self._rating: float | None = None

    @property
    def greeted(self) -> Presenter:
        """Raises Refusal if there has been no `hello`."""
        if self.presenter is None or self.presenter.visit.person is None:
            raise Refusal(host.NO_TIP)
        return self.presenter

    async def hello(self, hello: requests.Hello) -> None:
        """Raises ValidationError or Unavailable."""
        proved = hello.pub and hello.sig and signing.verifies(hello.pub, self._login, hello.sig)
        pub = hello.pub if proved else None
        ticket = host.Ticket(pub, hello.tip) if hello.tip else None
        if self.presenter and self.presenter.visit.person and pub == self.pub:
            await self._again(self.presenter, hello, ticket)
        else:
            await self._first(hello, pub, ticket)

    async def _first(
        self, hello: requests.Hello, pub: str | None, ticket: host.Ticket | None
    ) -> None:
        def identify() -> Identity:
            if pub:
                who = keys.by_key(pub, hello.name, self.address, self._cookie)
            else:
                who = keys.as_passer_by(hello.name, self.address)
            # Before they are online, and so before an old seek of theirs can be paired.
            self._rating = _bring_up_to_date(who.user.pk, ticket)
            return who

        await self.end()
        presenter = self._new_presenter()
        presenter.identity = lambda: self._identity(pub)
        presenter.visit.resumable = bool(pub) and hello.resumable is True
        await self._begin(presenter, presenter.visit.begin(identify, self.address))
        self.pub, self.ticket = pub, ticket
        # Only now, since a `hello` that is refused must change nothing.
        if (person := presenter.visit.person) and person.guest and person.name != hello.name:
            await presenter.visit.request(_rename, hello.name)
        if pub and presenter.visit.table is None:
            await self._show_missed_record(presenter)

    async def _again(
        self, presenter: Presenter, hello: requests.Hello, ticket: host.Ticket | None
    ) -> None:
        visit = presenter.visit
        self._rating = await visit.request(_bring_up_to_date, ticket)
        await visit.request(_rename, hello.name)
        self.ticket, visit.resumable = ticket, bool(self.pub) and hello.resumable is True
        snapshot = await visit.lobby()
        presenter.send(self._identity(self.pub))
        presenter.send_lobby(snapshot)
        if self.pub:
            presenter.show_resume()

    def _identity(self, pub: str | None) -> replies.Identity:
        if pub:
            return replies.Identity(pub, True, self._rating, None)
        note = _("Your key did not verify, so your matches are unrated and cannot be resumed.")
        return replies.Identity(None, False, self._rating, note)

    async def show_lobby(self) -> None:
        """Even before `hello`, from when on the socket hears of changes too."""
        if self.presenter:
            self.presenter.send_lobby(await self.presenter.visit.lobby(polled=True))
        else:
            presenter, recognise = self._new_presenter(), partial(if_signed_in, self._cookie)
            await self._begin(presenter, presenter.visit.begin_watching(recognise))

    async def _begin(self, presenter: Presenter, beginning: Awaitable[None]) -> None:
        self.presenter = presenter
        try:
            await beginning
        except Exception:
            await self.end()
            raise
        finally:
            presenter.identity = None

    async def end(self) -> None:
        presenter, self.presenter = self.presenter, None
        self.pub = self.ticket = None
        if presenter:
            await presenter.visit.end()

    async def _show_missed_record(self, presenter: Presenter) -> None:
        user_id = presenter.visit.user_id
        game_id = await self._worker.read(_just_sealed, user_id)
        table = await self._worker.tables.open(game_id) if game_id else None
        if game_id and table and presenter.last_count is None:
            seat = table.record.card.seat_of(user_id) or 0
            if not self._notary.has_delivered(game_id, seat):
                presenter.show_ending(table.record, seat)


def _rename(user_id: int, name: str) -> None:
    """A guest made by `hello`, unless they are muted: a name that changes is a way to speak."""
    guest = sql.find(User, "id", user_id)
    if guest and guest.display_only and guest.name != name and not guest.is_muted:
        User.objects.filter(pk=user_id, display_only=True).update(name=name)
        lobby.announce_change()


def _bring_up_to_date(user_id: int, ticket: host.Ticket | None) -> float | None:
    """Give the user's open offers the ticket. Returns their rating."""
    offers = closing.open_offers([user_id])
    if own := [offer.pk for offer in offers if (offer.inviter_id, offer.kind) == (user_id, KIND)]:
        if ticket and not host.is_spent(user_id, ticket.tip):
            Invite.objects.open().filter(pk__in=own).update(ticket=msgspec.to_builtins(ticket))
        else:
            closing.withdraw_all(user_id, KIND)
    rating = RatingBook(people([user_id]).values()).find(user_id, KIND, {})
    return rating.value if rating else None


def _just_sealed(user_id: int) -> str | None:
    """The match's id."""
    since = Now() - timedelta(milliseconds=GRACE_MS)
    latest = records.latest_game_id(user_id, KIND)
    return (
        latest
        if SealedRecord.objects.filter(game=latest, game__ended_at__gte=since).exists()
        else None
    )
