from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Policy, Token, User
from games.admin.base import M, SiteAdmin
from games.models import Refund

admin.site.unregister(Group)
# A heading that a volunteer will follow. An AppConfig of our own would hide auth from django-stubs.
apps.get_app_config("auth").verbose_name = gettext_lazy("Rights")


def used_permissions() -> QuerySet[Permission]:
    """Django has permissions for every table, and most of ours are not in the admin."""
    shown = {*filter(admin.site.is_registered, apps.get_models()), Refund, Token} - {Policy}
    used = ContentType.objects.get_for_models(*shown).values()
    return Permission.objects.filter(content_type__in=used)


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, obj: Permission) -> str:
        return obj.name


class RightsAdmin(SiteAdmin[M]):
    """Offers groups and permissions as boxes to tick. Django's two lists do not fit a phone."""

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        boxes = forms.CheckboxSelectMultiple
        if db_field.related_model is Permission:
            offered = used_permissions()
            return db_field.formfield(form_class=PermissionsField, queryset=offered, widget=boxes)
        if db_field.related_model is Group:
            return db_field.formfield(widget=boxes)
        return super().formfield_for_dbfield(db_field, request, **kwargs)


@admin.register(Group)
class GroupAdmin(RightsAdmin[Group], auth_admin.GroupAdmin):
    """For superusers only: whoever can edit their own group can grant themselves any right."""

    def in_log(self, obj: Group) -> tuple[User | None, str]:
        return None, _("Group %s") % obj.name

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return getattr(request.user, "is_superuser", False)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request)
