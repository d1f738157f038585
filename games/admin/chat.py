from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin.base import ReadOnlyAdmin, may_manage, own_live_game
from games.models import ChatLine

SHOWN = 200


def lines_for(
    request: HttpRequest, *, game: str | None, user: User | None = None
) -> list[ChatLine] | None:
    """The latest of a game or, with none, of a user. None for staff who may not read chat."""
    if not request.user.has_perm("games.view_chatline"):
        return None
    lines = _readable(request, ChatLine.objects.all())
    lines = lines.filter(game=game) if game else lines.filter(user=user)
    return list(lines.select_related("user").order_by("-pk")[:SHOWN])[::-1]


def _readable(request: HttpRequest, lines: QuerySet[ChatLine]) -> QuerySet[ChatLine]:
    """Spectators may be saying what the reader should play."""
    return lines.exclude(room=ChatLine.Room.SPECTATORS, game__in=own_live_game(request))


@admin.register(ChatLine)
class ChatLineAdmin(ReadOnlyAdmin[ChatLine]):
    """Lines can be read and deleted, but not put into anyone's mouth."""

    list_display = ["text", "user", "game", "room", "created_at"]
    list_filter = ["room"]
    list_select_related = ["user", "game"]
    search_fields = ["user__name", "game__id__exact"]
    search_help_text = _("A person's name, or a game's id.")
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ChatLine]:
        return _readable(request, super().get_queryset(request))

    def has_delete_permission(self, request: HttpRequest, obj: ChatLine | None = None) -> bool:
        allowed = admin.ModelAdmin.has_delete_permission(self, request)
        return allowed and may_manage(request, obj.user if obj else None)

    def in_log(self, obj: ChatLine) -> tuple[User | None, str]:
        return obj.user, _("A chat line in game %s") % obj.game_id
