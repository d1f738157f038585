"""Tells one chess socket what happens, in the dialect that it logged in with."""

import msgspec
from msgspec.structs import asdict

from accounts.models.user import fold
from games.live import chat, news
from games.live.admission import Admission
from games.live.listing import Snapshot
from games.live.records import Record, Step
from games.live.table import Onlooker
from games.live.visit import Visit
from games.live.worker import Worker
from games.models import Invite
from games.protocols.chess import lists, render, replies
from games.protocols.chess.objects import ChatLine, Object
from games.rules.chess import KIND
from games.rules.chess.events import Left
from games.rules.game import other
from games.sockets import limits
from games.sockets.outbox import Outbox

SERVER = "Server"  # who kicks, when no admin is named


class Presenter:
    """A `games.live.visit.Client`."""

    def __init__(self, worker: Worker, outbox: Outbox, *, extended: bool, typed_name: str) -> None:
        self.visit = Visit(worker, self, KIND, listener=self)
        self.extended = extended
        self._now_ms = worker.pulse.now_ms
        self._outbox = outbox
        self._typed_name = typed_name
        self._respellings: list[tuple[str, str]] = []
        self._lists_sent: dict[lists.Maker, int] = {}  # their hashes

    def send(self, packet: Object) -> None:
        if self.extended or not isinstance(packet, replies.Addition):
            self.send_frame(replies.frame(packet))

    def send_frame(self, frame: str) -> None:
        for stored, typed in self._respellings:
            frame = frame.replace(stored, typed)
        self._outbox.put(frame)

    def show_state(self, record: Record) -> None:
        for packet in render.whole_state(record, self._now_ms(), extended=self.extended):
            self.send(packet)

    # Logging in and out

    def show_welcome(self, admission: Admission | None, lobby: Snapshot) -> None:
        if admission is None:
            self.send(replies.LoginResultS2C())
        else:
            self._spell_as_typed(admission.person.name)
            user = render.user_info(admission.person)
            self.send(replies.LoginResultS2C(user=user, token=admission.new_token))
        self._show_lists(lobby, lists.CLASSIC)
        if self.visit.table:
            self.show_state(self.visit.table.record)
        if self.extended:
            self._show_lists(lobby, lists.ADDED)
            for item in admission.invites if admission else []:
                match item:
                    case news.Invited(card) if card.kind == KIND:
                        self.show_invite(item)
                    case news.Sought(seek) if seek.kind == KIND:
                        self.show_seek(item)

    def _spell_as_typed(self, name: str) -> None:
        """A classic client looks for its own name exactly as it was typed."""
        typed = self._typed_name
        if not self.extended and typed != name and fold(typed) == fold(name):
            # Inside a JSON string a quote is escaped, so these match only the fields themselves.
            self._respellings = [
                (f'"{field}":{_json(name)}', f'"{field}":{_json(typed)}')
                for field in ("username", "initiator")
            ]

    def show_notice(self, told: news.Told) -> None:
        if self.extended:
            self.send(replies.NoticeS2C(told.kind, told.id, told.message))
        else:  # the one packet whose text a classic client shows without acting on it
            self.send(replies.CreateGameResultS2C(error=told.message))

    def eject(self, why: news.Ejection) -> None:
        if isinstance(why, news.Kicked):
            self.send(replies.KickS2C(why.initiator or SERVER, why.reason or None))
            self._outbox.close(limits.KICKED)
        else:
            self._outbox.close(limits.SIGNED_OUT)

    # The lobby

    @property
    def wants_lobby(self) -> bool:
        return not self.extended or self.visit.seat is None

    def show_lobby(self, snapshot: Snapshot) -> None:
        self._show_lists(snapshot, lists.CLASSIC + lists.ADDED if self.extended else lists.CLASSIC)

    def _show_lists(self, snapshot: Snapshot, makers: tuple[lists.Maker, ...]) -> None:
        for make in makers:
            frame = make(snapshot, self.visit.person)
            if hash(frame) != self._lists_sent.get(make):
                self._lists_sent[make] = hash(frame)
                self.send_frame(frame)

    def show_seek(self, sought: news.Sought) -> None:
        self.send(replies.SeekPostedS2C(**asdict(render.seek(sought.seek))))

    def show_invite(self, invited: news.Invited) -> None:
        inviter = invited.card.players[invited.inviter_seat]
        expires_in_ms = max(0, invited.expires_ms - self._now_ms())
        fields = (inviter.name, render.game_info(invited.card), expires_in_ms, invited.rematch_of)
        mine = inviter.id == self.visit.user_id
        self.send(replies.InviteSentS2C(*fields) if mine else replies.InviteS2C(*fields))

    def show_invite_closed(self, closed: news.InviteClosed) -> None:
        if closed.invitee is None:
            self.send(replies.SeekClosedS2C(closed.game_id, closed.status))
            return
        self.send(replies.InviteClosedS2C(closed.game_id, closed.status))
        # A classic inviter is waiting in its game-to-be, and knows only this way of hearing no.
        if (
            not self.extended
            and closed.inviter.id == self.visit.user_id
            and closed.status != Invite.Status.WITHDRAWN
            and not (closed.inviter.playing or self.visit.table)
        ):
            self.send(replies.UserLeftS2C(render.user_info(closed.invitee), closed.status))

    # A game

    def show_start(self, record: Record, inviter_id: int) -> None:
        card = record.card
        if inviter_id != self.visit.user_id:
            self.send(replies.JoinGameS2C(card.id))
        elif not (opponent := card.players[other(card.seat_of(inviter_id) or 0)]).bot:
            self.send(render.user_joined(opponent))
        self.send(replies.StartGameS2C(card.id))
        self.show_state(record)
        if self.extended:
            self._lists_sent.clear()  # it gets them afresh when the game is over

    def show_step(self, step: Step) -> None:
        first = step.events[0]
        if isinstance(first, Left) and first.seat != self.visit.seat:
            leaver = step.record.card.players[first.seat]
            hears = self.visit.seat is not None and self.visit.permit.hears(leaver.id, leaver.role)
            farewell = first.farewell if hears else None
            self.send(replies.UserLeftS2C(render.user_info(leaver), farewell))
        frames = step.rendered.get(self.extended)
        if frames is None:
            packets = render.step_packets(step, self._now_ms(), extended=self.extended)
            frames = step.rendered[self.extended] = [replies.frame(each) for each in packets]
        for frame in frames:
            self.send_frame(frame)

    def show_onlooker(self, onlooker: Onlooker) -> None:
        # Not to the players: it would be a way to pass them advice.
        farewell = onlooker.farewell if self.visit.seat is None else None
        if farewell not in onlooker.rendered:
            onlooker.rendered[farewell] = replies.frame(
                render.user_joined(onlooker.person)
                if onlooker.arrived
                else replies.UserLeftS2C(render.user_info(onlooker.person), farewell)
            )
        self.send_frame(onlooker.rendered[farewell])

    def show_line(self, room: chat.Room, line: chat.Line) -> None:
        self.send(replies.ChatS2C(*line, game_id=room.game_id, room=room.name.upper()))

    def show_history(self, room: chat.Room, lines: list[chat.Line]) -> None:
        history = [ChatLine(*line) for line in lines]
        self.send(replies.ChatHistoryS2C(room.game_id, room.name.upper(), history))


def _json(text: str) -> str:
    return msgspec.json.encode(text).decode()
