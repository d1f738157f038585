from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.classes import roster, teachers
from accounts.models import Classroom
from games.admin.base import actor
from games.admin.classes import cards, rosters
from games.admin.classes.site import TeachingAdmin, teaching
from games.admin.classes.teachers import manage
from games.models import Presence


class ClassroomForm(forms.ModelForm[Classroom]):
    def clean_name(self) -> str:
        return roster.tidy(self.cleaned_data["name"])


@admin.register(Classroom)
@admin.register(Classroom, site=teaching)
class ClassroomAdmin(TeachingAdmin[Classroom]):
    form = ClassroomForm
    list_display = ["pupils_link", "size", "online", "taught_by", "links"]
    list_display_links = None
    actions = ["reset"]
    change_list_template = "admin/classes/classrooms.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Classroom]:
        present = Q(pupils__in=Presence.objects.values("user"))
        return (
            teachers.classes_of(actor(request))
            .annotate(size=Count("pupils"), online=Count("pupils", filter=present))
            .prefetch_related("teachers")
        )

    def get_urls(self) -> list[Any]:
        guarded = self.admin_site.admin_view
        return [
            path("<int:pk>/add-pupils/", guarded(self.add_pupils), name="accounts_add_pupils"),
            path("teachers/", guarded(self.manage_teachers), name="accounts_teachers"),
            *super().get_urls(),
        ]

    # The list

    @admin.display(description=_("class"), ordering="name")
    def pupils_link(self, classroom: Classroom) -> str:
        return format_html('<a href="{}">{}</a>', self.pupils_url(classroom), classroom.name)

    @admin.display(description=_("pupils"), ordering="size")
    def size(self, classroom: Any) -> int:
        return int(classroom.size)

    @admin.display(description=_("online"), ordering="online")
    def online(self, classroom: Any) -> int:
        return int(classroom.online)

    @admin.display(description=_("teachers"))
    def taught_by(self, classroom: Classroom) -> str:
        return ", ".join(user.name for user in classroom.teachers.all())

    @admin.display(description=_("change"))
    def links(self, classroom: Classroom) -> str:
        return format_html(
            '<a class="addlink" href="{}">{}</a> <a class="changelink" href="{}">{}</a>',
            self.url("add_pupils", classroom.pk),
            _("Add pupils"),
            self.url("classroom_change", classroom.pk),
            _("Settings"),
        )

    # A class's settings

    def get_fields(self, request: HttpRequest, obj: Classroom | None = None) -> Any:
        fields = ["name", "open_to_site", "chat"]
        return [*fields, "teachers"] if actor(request).is_superuser else fields

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "teachers":
            return db_field.formfield(
                queryset=teachers.everyone(),
                widget=forms.CheckboxSelectMultiple,
                help_text=_("To offer someone here, add them on the “Teachers” page."),
            )
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if not change and not actor(request).is_superuser:
            form.instance.teachers.add(actor(request))

    def response_post_save_add(self, request: HttpRequest, obj: Classroom) -> Any:
        return redirect(self.url("add_pupils", obj.pk))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        classroom = self.get_object(request, object_id)
        if classroom and self.has_delete_permission(request) and classroom.pupils.exists():
            advice = _("To delete this class, first remove its pupils or move them to another.")
            self.message_user(request, advice, messages.WARNING)
            return redirect(self.pupils_url(classroom))
        return super().delete_view(request, object_id, extra_context)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Just the classes. Django would also list the rows that tie teachers to them."""
        _all, _counts, forbidden, protected = super().get_deleted_objects(objs, request)
        names = [classroom.name for classroom in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, forbidden, protected

    # Its pupils and teachers

    def add_pupils(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not actor(request).has_perm("accounts.add_pupil"):
            raise PermissionDenied
        classroom = get_object_or_404(teachers.classes_of(actor(request)), pk=pk)
        return rosters.add_pupils(self, request, classroom)

    def manage_teachers(self, request: HttpRequest) -> HttpResponse:
        return manage(self, request)

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return actor(request).has_perm("accounts.change_pupil")

    @admin.action(description=_("New passwords for the whole class"), permissions=["reset"])
    def reset(self, request: HttpRequest, classes: QuerySet[Classroom]) -> HttpResponse:
        pupils = teachers.pupils_of(actor(request)).filter(classroom__in=classes.values("pk"))
        return cards.reset(self, request, pupils)
