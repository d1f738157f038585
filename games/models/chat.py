from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models.game import Game

MAX_LINE_LENGTH = 140


class ChatLine(models.Model):
    class Room(models.TextChoices):
        PLAYERS = "players", _("players")
        SPECTATORS = "spectators", _("spectators")

    game = models.ForeignKey(Game, models.CASCADE, related_name="chat_lines", db_index=False)
    room = models.CharField(_("room"), max_length=10, choices=Room)
    user = models.ForeignKey(User, models.CASCADE, related_name="chat_lines", db_index=False)
    text = models.CharField(_("text"), max_length=MAX_LINE_LENGTH)
    created_at = models.DateTimeField(_("said"), auto_now_add=True)

    class Meta:
        verbose_name = _("chat line")
        verbose_name_plural = _("chat")
        indexes = [
            models.Index(fields=["game", "room", "id"], name="lines_of_a_room"),
            models.Index(fields=["user", "created_at"], name="lines_of_a_person"),
        ]

    def __str__(self) -> str:
        return self.text
