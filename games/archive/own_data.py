"""Everything that the site keeps about one person, as a zip file made a piece at a time."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.apps import apps
from django.db.models import Q, QuerySet

from accounts.batches import batched
from accounts.models import User
from games.archive import exporting
from games.archive.search import with_seats
from games.models import Game, SealedRecord, Tournament
from games.rules import chess

ROWS_A_PIECE = 500

PROFILE = (
    *("name", "email", "is_guest", "is_staff", "is_superuser", "date_joined", "last_login"),
    *("is_active", "banned_until", "ban_reason", "is_muted", "muted_until", "mute_reason"),
)
# The person was shown these. Other lines of the log may say who reported them.
SANCTIONS = ("kick", "warn", "mute", "ban", "lift_mute", "lift_ban")


class Table(NamedTuple):
    file: str
    fields: str
    only: Q = Q()


# By the foreign key that makes a row the person's. A test finds any that is in neither list.
TABLES = {
    "accounts.Block.blocker": Table("blocks", "blocked__name created_at"),
    "accounts.Classroom_teachers.user": Table("classes-taught", "classroom__name"),
    "accounts.Deed.person": Table("moderation", "at action detail", Q(action__in=SANCTIONS)),
    "accounts.Key.user": Table("key", "pub"),
    "accounts.LastAddress.user": Table("last-seen", "seen_at"),
    "accounts.Letter.user": Table("queued-mail", "purpose email asked_at"),
    "accounts.Link.user": Table("mailed-links", "purpose email expires_at"),
    "accounts.Note.user": Table("notes-from-moderators", "kind text created_at"),
    "accounts.Pupil.user": Table("pupil", "real_name listed_as classroom__name"),
    "accounts.Subscription.user": Table("subscription", "email state daily asked_at confirmed_at"),
    "accounts.Token.user": Table("tokens", "label created_at last_used_at"),
    "accounts.User_groups.user": Table("groups", "group__name"),
    "accounts.User_user_permissions.user": Table("permissions", "permission__name"),
    "games.ChatLine.user": Table("chat", "game_id room text created_at"),
    "games.DailyAnswer.user": Table(
        "daily-puzzles", "daily__kind daily__day played correct answered_at"
    ),
    "games.Entrant.user": Table(
        "tournaments", "tournament_id tournament__name number rating status byes joined_at"
    ),
    "games.Game.imported_by": Table("imported-games", "id started_at"),
    "games.Invite.invitee": Table("invites-received", "id inviter__name kind status created_at"),
    "games.Invite.inviter": Table("invites-sent", "id invitee__name kind terms status created_at"),
    "games.Rating.user": Table("ratings", "kind pool value deviation games rated_at"),
    "games.Refund.user": Table("refunds", "seat__game_id points created_at"),
    "games.Report.reporter": Table("reports", "about__name game_id category text created_at"),
    "games.Ruling.by": Table("rulings", "tournament_id at action round before after"),
    "games.Review.asked_by": Table("reviews", "game_id asked_at state"),
    "games.Seat.user": Table(
        "games", "game_id game__kind game__reason started_at number outcome rating rating_after"
    ),
    "games.Solver.user": Table("puzzle-rating", "rating deviation attempts solved"),
    "games.TrainingAnswer.user": Table("trainer", "puzzle__key correct answered_at"),
    "games.Tally.user": Table("scores", "kind won lost drawn"),
    "games.Tournament.organiser": Table("tournaments-organised", "id name description created_at"),
}
LEFT_OUT = {
    "accounts.AddressBan.user": "It is a keyed hash, and the ban is in the moderation file.",
    "accounts.Block.blocked": "It is the blocker's, and private.",
    "accounts.Erasure.user": "Only deleted people have one.",
    "admin.LogEntry.user": "It is about the people and things that were edited.",
    "games.Presence.user": "It only says that a socket is open now.",
    "games.SpentTip.user": "Each is in the record of its match.",
    "games.Report.about": "It would give the reporter away.",
}


class _Pipe:
    """What a ZipFile writes to. Since it cannot seek, nothing that is written changes later."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, data: bytes, /) -> int:
        self._written.append(data)
        return len(data)

    def flush(self) -> None: ...

    def close(self) -> None: ...

    def drain(self) -> bytes:
        data, self._written = b"".join(self._written), []
        return data


def zipped(user: User, origin: str) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED) as archive:
        for name, texts in _files(user, origin):
            with archive.open(name, "w") as file:
                for text in texts:
                    file.write(text.encode())
                    yield pipe.drain()
    yield pipe.drain()


def _files(user: User, origin: str) -> Iterator[tuple[str, Iterator[str]]]:
    profile = msgspec.json.encode({field: getattr(user, field) for field in PROFILE})
    yield "profile.json", iter([msgspec.json.format(profile).decode() + "\n"])
    for relation, table in TABLES.items():
        app, model, field = relation.split(".")
        rows = apps.get_model(app, model)._base_manager.filter(table.only, **{field: user})
        yield f"{table.file}.json", _json_list(rows, table.fields.split())
    games = Game.objects.filter(kind=chess.KIND, ended_at__isnull=False)
    yield "chess.pgn", _pgn(games.filter(seats__user=user), origin)
    yield "imported.pgn", _pgn(games.filter(imported_by=user), origin)
    records = SealedRecord.objects.filter(game__seats__user=user)
    for some in _pieces(records, exporting.GAMES_A_CHUNK):
        for record in list(some):
            yield f"backgammon/{record.game_id}.json", iter([record.text])


def _pieces(rows: QuerySet[Any], size: int) -> Iterator[QuerySet[Any]]:
    """By lists of ids, since a cursor would keep its connection for as long as the reader likes."""
    for ids in batched(rows.order_by("pk").values_list("pk", flat=True), size):
        yield rows.model._base_manager.filter(pk__in=ids).order_by("pk")


def _json_list(rows: QuerySet[Any], fields: list[str]) -> Iterator[str]:
    keys = [field.replace("__", "_") for field in fields]
    before = "[\n"
    for some in _pieces(rows, ROWS_A_PIECE):
        objects = (dict(zip(keys, values, strict=True)) for values in some.values_list(*fields))
        if lines := b",\n".join(map(msgspec.json.encode, objects)):
            yield before + lines.decode()
            before = ",\n"
    yield "[]\n" if before == "[\n" else "\n]\n"


def _pgn(games: QuerySet[Game], origin: str) -> Iterator[str]:
    for some in _pieces(games, exporting.GAMES_A_CHUNK):
        yield exporting.export(list(with_seats(some)), origin, Tournament.objects.all())
