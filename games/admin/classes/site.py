"""The admin as teachers get it: a site that holds classes and pupils, and nothing else."""

from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.decorators import method_decorator

from accounts.models import Classroom
from games.admin.base import SiteAdmin

M = TypeVar("M", bound=Model)


class TeachingSite(admin.AdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.view_classroom")

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect(f"{self.name}:accounts_classroom_changelist")

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect(f"{self.name}:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next") or reverse(f"{self.name}:index"))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("change_password")  # which is throttled

    def get_urls(self) -> list[Any]:
        # That one tells whether any row of any table exists.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]


teaching = TeachingSite(name="teaching")


@login_not_required
def admin_login(request: HttpRequest) -> HttpResponse:
    """A teacher who tries /admin/ is taken to their part of it."""
    if teaching.has_permission(request) and not admin.site.has_permission(request):
        return redirect("teaching:index")
    return admin.site.login(request)


class TeachingAdmin(SiteAdmin[M]):
    """Registered with both sites, so that an admin finds classes with everything else."""

    show_facets = admin.ShowFacets.NEVER

    class Media:
        css = {"all": ["classes.css"]}

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)
        return actions

    def url(self, page: str, *args: object) -> str:
        return reverse(f"{self.admin_site.name}:accounts_{page}", args=args)

    def pupils_url(self, classroom: Classroom) -> str:
        return f"{self.url('pupil_changelist')}?class={classroom.pk}"

    def page(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        context = self.admin_site.each_context(request) | {"opts": self.opts} | context
        return TemplateResponse(request, f"admin/classes/{template}.html", context)
