"""Tells one backgammon socket what happens."""

import asyncio
from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext as _

from games.live import news
from games.live.admission import Admission
from games.live.database import Unavailable
from games.live.listing import Snapshot
from games.live.matches.dealer import state_of
from games.live.matches.notary import Notary
from games.live.records import Record, Step
from games.live.table import Onlooker
from games.live.visit import Visit
from games.live.worker import Worker
from games.models import SealedRecord
from games.protocols.backgammon import render, replies
from games.rules.backgammon import KIND
from games.rules.backgammon.events import Acked, Signed
from games.rules.backgammon.state import MatchState
from games.rules.game import Away, Back, other
from games.sockets import limits
from games.sockets.outbox import Outbox

# A close that follows the last signature at once must not be taken to have followed the record.
RECORD_DELAY_S = 0.05


class Presenter:
    """A `games.live.visit.Client`."""

    def __init__(self, worker: Worker, notary: Notary, outbox: Outbox) -> None:
        self.visit = Visit(worker, self, KIND, exclusive=True)
        self.identity: Callable[[], replies.Identity] | None = None  # for the next welcome
        self.last_count: int | None = None  # how many events its last finished match had
        self._worker = worker
        self._notary = notary
        self._outbox = outbox
        self._now_ms = worker.pulse.now_ms
        self._lobby_sent: int | None = None
        self._record_sent: tuple[str, int] | None = None  # the match's id, and the seat

    def send(self, reply: replies.Reply) -> None:
        self._outbox.put(replies.frame(reply))

    # Coming and going

    def show_welcome(self, admission: Admission | None, lobby: Snapshot) -> None:
        if self.identity:
            self.send(self.identity())
        self.send_lobby(lobby)
        self.show_resume()
        for item in admission.invites if admission else []:
            match item:
                case news.Invited(card) if card.kind == KIND:
                    self.show_invite(item)
                case news.Sought(seek) if seek.kind == KIND:
                    self.send(render.seeking(seek))

    def show_resume(self) -> None:
        table, seat = self.visit.table, self.visit.seat
        if table and seat is not None:
            self.send(render.resume(table.record, seat, self._now_ms()))

    def show_notice(self, told: news.Told) -> None:
        self.send(replies.Error(told.message, told.kind, told.id))

    def eject(self, why: news.Ejection) -> None:
        match why:
            case news.Kicked(reason=reason):
                self.send(replies.Error(reason or _("A moderator has disconnected you."), "kick"))
                self._outbox.close(limits.KICKED)
            case news.Superseded():
                self.send(replies.Superseded())
                self._outbox.close(limits.SUPERSEDED)
            case news.SignedOut():
                self._outbox.close(limits.SIGNED_OUT)

    # The lobby

    @property
    def wants_lobby(self) -> bool:
        return self.visit.seat is None

    def show_lobby(self, snapshot: Snapshot) -> None:
        if _rendered(snapshot)[0] != self._lobby_sent:
            self.send_lobby(snapshot)

    def send_lobby(self, snapshot: Snapshot) -> None:
        self._lobby_sent, frame = _rendered(snapshot)
        self._outbox.put(frame)

    def show_invite(self, invited: news.Invited) -> None:
        inviter = invited.card.players[invited.inviter_seat]
        mine = inviter.id == self.visit.user_id
        self.send(render.rematch_sent(invited.card) if mine else replies.RematchOffer(inviter.name))

    def show_seek(self, sought: news.Sought) -> None:
        """`seeking` answers the request instead, since one that pairs at once gets none."""

    def show_invite_closed(self, closed: news.InviteClosed) -> None:
        """The protocol has no message for this."""

    def show_onlooker(self, onlooker: Onlooker) -> None:
        """Nor has it spectators."""

    # A match

    def show_start(self, record: Record, inviter_id: int) -> None:
        seat, state = record.card.seat_of(self.visit.user_id) or 0, state_of(record)
        self.send(render.matched(record, seat))
        self.send(replies.Handshake(state.match.header, state.match.h0.hex()))
        self._lobby_sent = None  # it gets one afresh when the match is over
        # The opponent may have been quicker to leave than this news was to arrive.
        if state.is_away(other(seat)):
            self._show_absence(state, other(seat))
        for signed in state.log[-1:]:
            self.send(render.event(state, signed, seat, self._now_ms()))
        if state.ending:
            self.show_ending(record, seat)

    def show_step(self, step: Step) -> None:
        seat, state = self.visit.seat or 0, state_of(step.record)
        for event in step.events:
            match event:
                case Signed():
                    self.send(render.event(state, event, seat, self._now_ms()))
                case Away(gone) if gone != seat and not state.over:
                    self._show_absence(state, gone)
                case Back(returned) if returned != seat and not state.over:
                    self.send(replies.OpponentBack())
        if state.ending:
            self.show_ending(step.record, seat)
        elif state.over and self.visit.table:
            self._worker.tasks.spawn(self._notary.seal_if_signed(self.visit.table))
        elif isinstance(step.events[0], Signed | Acked) and state.owes_entropy(seat):
            self.send(replies.NeedEntropy(state.match.game_no + 1))

    def _show_absence(self, state: MatchState, seat: int) -> None:
        self.send(replies.OpponentLeft(render.grace(state, seat, self._now_ms())))

    def show_ending(self, record: Record, seat: int) -> None:
        state = state_of(record)
        self.last_count = state.match.count
        if state.match.outcome:
            self._worker.tasks.spawn(self.visit.in_order(partial(self._show_record, record, seat)))
        elif state.ending:
            self.send(render.aborted(state.ending.reason))

    async def _show_record(self, record: Record, seat: int) -> None:
        await asyncio.sleep(RECORD_DELAY_S)
        while not self._outbox.closed:
            try:
                stored = await self._worker.read(SealedRecord.objects.get, game=record.card.id)
            except Unavailable:
                await asyncio.sleep(1)
            else:
                self._record_sent = record.card.id, seat
                return self.send(render.sealed(record.card, stored.text, seat))
        return None

    def note_alive(self) -> None:
        """The client has shown that the socket still works, so it has what it was sent."""
        if self._record_sent:
            self._notary.note_delivery(*self._record_sent)
            self._record_sent = None


def _rendered(snapshot: Snapshot) -> tuple[int, str]:
    """A hash of what the lobby shows, waiting times aside, and its frame."""
    if KIND not in snapshot.rendered:
        seeks = [render.listed_seek(seek) for seek in reversed(snapshot.seeks)]
        shown = (*((seek.id, seek.name) for seek in seeks), snapshot.online, snapshot.playing)
        frame = replies.frame(replies.Lobby(seeks, snapshot.online, snapshot.playing))
        snapshot.rendered[KIND] = (hash(shown), frame)
    rendered: tuple[int, str] = snapshot.rendered[KIND]
    return rendered
