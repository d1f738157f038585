"""Short-lived rows through which workers know of each other and of who is online."""

from uuid import uuid4

from django.db import models
from django.db.models.functions import Now

from accounts.models import User
from games.models.game import Game


class Heartbeat(models.Model):
    """A server process that is running."""

    id = models.UUIDField(primary_key=True)
    # Shared by the workers on one database, and not backed up: a restored copy gets its own.
    site = models.UUIDField(default=uuid4)
    at_ms = models.BigIntegerField()  # play time, so that an outage makes nobody look dead

    def __str__(self) -> str:
        return str(self.id)


class Presence(models.Model):
    """A logged-in socket. It goes when its worker's heartbeat does."""

    worker = models.ForeignKey(Heartbeat, models.CASCADE, related_name="presences")
    visit = models.UUIDField(unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="presences")
    kind = models.CharField(max_length=16, default="chess")  # of game that the socket is for
    watching = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="spectators")

    def __str__(self) -> str:
        return str(self.visit)


class Notice(models.Model):
    """News for a user's sockets. Workers poll these, because a broadcast may be lost."""

    user_id = models.BigIntegerField()  # no foreign key: a deleted user's sockets must hear too
    news = models.TextField()  # JSON of games.live.news.News
    created_at = models.DateTimeField(db_default=Now(), db_index=True)

    def __str__(self) -> str:
        return f"for user {self.user_id}"
