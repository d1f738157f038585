from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst

from accounts.models import Policy, User
from games.admin.base import SiteAdmin, actor


@admin.register(Policy)
class PolicyAdmin(SiteAdmin[Policy]):
    """One form, for admins only: it holds the invite code, and opens or closes the site."""

    radio_fields = {"registration": admin.VERTICAL}

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor(request).is_superuser

    has_view_permission = has_change_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect("admin:accounts_policy_change", Policy.current().pk)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Policy:
        """There may be no row yet."""
        return Policy.current()

    def item_context(self, request: HttpRequest, obj: Policy) -> dict[str, Any]:
        title = capfirst(self.opts.verbose_name)
        return {"title": title, "subtitle": None, "show_save_and_continue": False}

    def in_log(self, obj: Policy) -> tuple[User | None, str]:
        return None, str(capfirst(self.opts.verbose_name))
