"""Each game has a room for its players and another for its spectators, during it and after."""

import unicodedata
from datetime import timedelta
from typing import NamedTuple, Protocol

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import access, sql
from accounts.models import Policy, User
from games.live.broadcasts import publish_on_commit
from games.live.permits import Holder, Permit
from games.live.worker import Worker
from games.models import ChatLine
from games.models.chat import MAX_LINE_LENGTH
from games.rules.game import Refusal
from games.sockets.asgi import Message

HISTORY = 50
# So that chat cannot be used to pester.
PACE_LINES = 5
PACE_WINDOW = timedelta(seconds=10)
MAX_UNANSWERED = 10

# Text after one of these would be drawn backwards.
DIRECTION_OVERRIDES = {"LRO", "RLO", "LRE", "RLE", "PDF", "LRI", "RLI", "FSI", "PDI"}

_ANY_LINE = "SELECT 1 FROM games_chatline WHERE game_id = %s AND room = %s LIMIT 1"


class Room(NamedTuple):
    game_id: str
    name: ChatLine.Room

    @property
    def group(self) -> str:
        return f"chat.{self.game_id}.{self.name}"


class Line(NamedTuple):
    id: int
    name: str
    text: str


class Listener(Protocol):
    def show_line(self, room: Room, line: Line) -> None: ...

    def show_history(self, room: Room, lines: list[Line]) -> None: ...


def plain_text(text: str) -> str:
    """One line, with nothing in it that is not for reading."""
    readable = (
        character
        for character in text
        if (character.isspace() or unicodedata.category(character) != "Cc")
        and unicodedata.bidirectional(character) not in DIRECTION_OVERRIDES
    )
    return " ".join("".join(readable).split())


def _visible(text: str) -> str:
    return "".join(each for each in text if unicodedata.category(each) not in ("Cf", "Zs"))


def speaker(user_id: int) -> tuple[User, access.Role]:
    """Raises Refusal for someone whose words may not be passed on."""
    user = User.objects.filter(pk=user_id).first()
    role, policy = access.role_of(user), Policy.current()
    if user is None or not access.may_chat(role, policy):
        raise Refusal(_("Chat is off for your class.") if policy.chat else _("Chat is off."))
    if user.is_muted:
        raise Refusal(user.mute_notice)
    return user, role


@transaction.atomic
def say(room: Room, user_id: int, text: str) -> None:
    """Raises Refusal."""
    user, role = speaker(user_id)
    if len(text) > MAX_LINE_LENGTH:
        raise Refusal(_("A chat line has at most %d characters.") % MAX_LINE_LENGTH)
    text = plain_text(text)
    if not _visible(text):
        raise Refusal(_("A chat line cannot be empty."))
    recent = ChatLine.objects.filter(user=user_id, created_at__gt=timezone.now() - PACE_WINDOW)
    if recent.count() >= PACE_LINES:
        raise Refusal(_("You are chatting too fast. Wait a few seconds."))
    latest = list(_newest_first(room).values_list("user", "text")[:MAX_UNANSWERED])
    if latest and latest[0][0] == user_id and _visible(latest[0][1]) == _visible(text):
        raise Refusal(_("You have just said that."))
    if sum(speaker == user_id for speaker, _text in latest) == MAX_UNANSWERED:
        raise Refusal(_("Wait for someone to answer."))

    stored = ChatLine.objects.create(
        game_id=room.game_id, room=room.name, user_id=user_id, text=text
    )
    message = {
        "type": "chat.line",
        "line": Line(stored.pk, user.name, text),
        "user": user_id,
        "role": msgspec.to_builtins(role),
    }
    publish_on_commit(room.group, message)


def history(room: Room, permit: Permit) -> list[Line]:
    # Most rooms are empty, and after a restart every player asks.
    if not permit.chats or not sql.rows(_ANY_LINE, [room.game_id, room.name]):
        return []
    lines = _newest_first(room).exclude(access.strangers_to(permit.role, "user"))
    newest = lines.exclude(user__in=permit.apart).values_list("pk", "user__name", "text")[:HISTORY]
    return [Line(*values) for values in reversed(list(newest))]


def _newest_first(room: Room) -> QuerySet[ChatLine]:
    return ChatLine.objects.filter(game=room.game_id, room=room.name).order_by("-pk")


class Ear:
    """The one room that a socket is in. With no listener, whose protocol has no chat, none."""

    __slots__ = ("_holder", "_listener", "_worker", "room")

    def __init__(self, worker: Worker, listener: Listener | None, holder: Holder) -> None:
        self._holder = holder
        self.room: Room | None = None
        self._worker = worker
        self._listener = listener

    def enter(self, room: Room, *, with_history: bool) -> None:
        if self._listener is None:
            return
        if room != self.room:
            self.leave()
            self.room = room
        self._worker.tasks.spawn(self._listen(room, self._listener, with_history))

    def leave(self) -> None:
        if self.room:
            self._worker.layer.unlisten(self.room.group, self._on_message)
            self.room = None

    async def _listen(self, room: Room, listener: Listener, with_history: bool) -> None:
        if room == self.room:
            await self._worker.layer.listen(room.group, self._on_message)
        lines = await self._worker.read(history, room, self._holder.permit) if with_history else []
        if lines and room == self.room:
            listener.show_history(room, lines)

    def _on_message(self, message: Message) -> None:
        role = msgspec.convert(message["role"], access.Role)
        if self.room and self._listener and self._holder.permit.hears(message["user"], role):
            self._listener.show_line(self.room, Line._make(message["line"]))
