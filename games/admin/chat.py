from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.models import ChatLine


@admin.register(ChatLine)
class ChatLineAdmin(admin.ModelAdmin[ChatLine]):
    """Lines can be read and deleted, but not put into anyone's mouth."""

    list_display = ["text", "user", "game", "room", "created_at"]
    list_filter = ["room"]
    list_select_related = ["user", "game"]
    search_fields = ["user__name", "game__id__exact"]
    search_help_text = _("A person's name, or a game's id.")
    ordering = ["-pk"]

    def has_add_permission(self, request: object) -> bool:
        return False

    def has_change_permission(self, request: object, obj: object = None) -> bool:
        return False
