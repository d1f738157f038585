from operator import attrgetter
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from accounts.classes import roster, teachers
from accounts.models import Classroom, Deed, Pupil, User
from games.admin.asking import answers, ask
from games.admin.base import Buttons, actor
from games.admin.classes import cards, pupil_games
from games.admin.classes.site import TeachingAdmin, teaching
from games.live.erasing import erase
from games.models import Presence, Seat
from games.models.counting import count_of

LABEL = attrgetter("label")


class PupilForm(forms.ModelForm[Pupil]):
    def clean_real_name(self) -> str:
        return roster.tidy(self.cleaned_data["real_name"])


class MoveForm(forms.Form):
    def __init__(self, data: Any, classes: QuerySet[Classroom]) -> None:
        super().__init__(data)
        self.fields["classroom"] = forms.ModelChoiceField(classes, label=_("Their new class"))


class ClassFilter(admin.SimpleListFilter):
    title = _("class")
    parameter_name = "class"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(each.pk), each.name) for each in teachers.classes_of(actor(request))]

    @property
    def chosen(self) -> str | None:
        """The class's name, if one of the teacher's own is chosen."""
        return next((str(name) for pk, name in self.lookup_choices if pk == self.value()), None)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Pupil]) -> QuerySet[Pupil]:
        if self.chosen:
            return queryset.filter(classroom=int(self.value() or 0))
        return queryset.none() if self.value() else queryset


@admin.register(Pupil)
@admin.register(Pupil, site=teaching)
class PupilAdmin(TeachingAdmin[Pupil]):
    """It has no search, which would put real names in addresses, and so in a proxy's log."""

    form = PupilForm
    list_display = ["name", "username", "classroom", "status", "games"]
    list_filter = [ClassFilter]
    list_per_page = 40
    ordering = ["real_name", "pk"]
    fields = ["real_name", "classroom", "username", "status"]
    readonly_fields = ["username", "status"]
    actions = ["reset", "move", "remove"]
    change_list_template = "admin/classes/pupils.html"
    change_form_template = "admin/classes/pupil.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pupil]:
        seats = Seat.objects.filter(user=OuterRef("pk"))
        return teachers.pupils_of(actor(request)).annotate(
            online=Exists(Presence.objects.filter(user=OuterRef("pk"))),
            live_game=Subquery(seats.filter(live=True).values("game_id")),
            games=count_of(seats),
        )

    # The list

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        response = super().changelist_view(request, {"title": _("Pupils")})
        context = getattr(response, "context_data", {})
        for spec in context["cl"].filter_specs if "cl" in context else []:
            if spec.chosen:
                context |= {"title": spec.chosen, "class_id": spec.value()}
        return response

    @admin.display(description=_("name"), ordering="real_name")
    def name(self, pupil: Pupil) -> str:
        return pupil.real_name

    @admin.display(description=_("username"), ordering="user__name_key")
    def username(self, pupil: Pupil) -> str:
        return pupil.user.name

    @admin.display(description=_("status"), ordering="-online")
    def status(self, pupil: Any) -> StrOrPromise:
        if not pupil.user.is_active:
            return _("Banned")
        if not pupil.online:
            return _("Offline")
        if pupil.live_game:
            url = reverse("game", args=[pupil.live_game])
            return format_html('<a href="{}"><strong>{}</strong></a>', url, _("Playing now"))
        return format_html("<strong>{}</strong>", _("Online"))

    @admin.display(description=_("games"), ordering="games")
    def games(self, pupil: Any) -> int:
        return int(pupil.games)

    # A pupil's page

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Only a roster makes pupils: choosing an account would be a way to take it over."""
        return False

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "classroom":
            return db_field.formfield(queryset=teachers.classes_of(actor(request)))
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def actions_on(self, request: HttpRequest, obj: Pupil) -> list[str]:
        return ["reset", "move", "remove"]

    def buttons(self, request: HttpRequest, obj: Pupil, only: tuple[str, ...] = ()) -> Buttons:
        return super().buttons(request, obj, only)._replace(url=self.pupils_url(obj.classroom))

    def item_context(self, request: HttpRequest, obj: Pupil) -> dict[str, Any]:
        return super().item_context(request, obj) | {
            "title": obj.real_name,
            "subtitle": None,
            "show_delete": False,
            "games": pupil_games.latest(obj, actor(request)),
        }

    def in_log(self, obj: Pupil) -> tuple[User | None, str]:
        return obj.user, f"Pupil in class {obj.classroom_id}"

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """Django's would leave the account behind, no longer a pupil's and so public."""
        raise PermissionDenied

    # Actions

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().response_action(request, *args, **kwargs)
        if isinstance(response, HttpResponseRedirect) and request.POST.get("action") == "remove":
            return HttpResponseRedirect(request.get_full_path())  # their own page has gone
        return response

    @admin.action(description=_("New password"), permissions=["change"])
    def reset(self, request: HttpRequest, pupils: QuerySet[Pupil]) -> HttpResponse:
        return cards.reset(self, request, pupils)

    @admin.action(description=_("Move to another class"), permissions=["change"])
    def move(self, request: HttpRequest, pupils: QuerySet[Pupil]) -> HttpResponse | None:
        form = MoveForm(answers(request), teachers.classes_of(actor(request)))
        if not form.is_valid():
            effect = _("These pupils keep their cards and their games.")
            return ask(self, request, pupils, form, explanation=effect, describe=LABEL)
        for pupil in pupils:
            pupil.classroom = form.cleaned_data["classroom"]
            pupil.save(update_fields=["classroom"])
            self.log_change(request, pupil, [{"changed": {"fields": ["Class"]}}])
        done = ngettext("%d pupil was moved.", "%d pupils were moved.", len(pupils))
        self.message_user(request, done % len(pupils), messages.SUCCESS)
        return None

    @admin.action(description=_("Remove"), permissions=["delete"])
    def remove(self, request: HttpRequest, pupils: QuerySet[Pupil]) -> HttpResponse | None:
        form = forms.Form(answers(request))
        if not form.is_valid():
            effect = _(
                "These pupils' accounts and names are deleted, and this cannot be undone. "
                "Their opponents keep the games that they played."
            )
            return ask(self, request, pupils, form, explanation=effect, describe=LABEL)
        for pupil in pupils:
            self.log_deed(request, Deed.Action.DELETE, pupil)
        erase(*(pupil.user for pupil in pupils))
        done = ngettext("%d pupil was removed.", "%d pupils were removed.", len(pupils))
        self.message_user(request, done % len(pupils), messages.SUCCESS)
        return None


@receiver(pre_delete, sender=Pupil)
def _forget_history(instance: Pupil, **kwargs: Any) -> None:
    """Django's log would keep the username."""
    kind = ContentType.objects.get_for_model(Pupil)
    LogEntry.objects.filter(content_type=kind, object_id=str(instance.pk)).delete()
