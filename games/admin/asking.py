"""Admin actions that ask a question before they act."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.admin import ModelAdmin, helpers
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django_stubs_ext import StrOrPromise

from games.admin.base import BACK, way_back

SHOWN = 20


class LineField(forms.CharField):
    widget = forms.TextInput({"class": "line", "autofocus": True})

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


def answers(request: HttpRequest) -> Any:
    """The data for the question's form: None until the page has been sent back."""
    return request.POST if "answered" in request.POST else None


def ask(
    admin: ModelAdmin[Any],
    request: HttpRequest,
    selected: QuerySet[Any],
    form: forms.Form,
    *,
    explanation: StrOrPromise,
    title: StrOrPromise | None = None,
    describe: Callable[[Any], str] = str,
) -> TemplateResponse:
    passed_on = ("action", "select_across", helpers.ACTION_CHECKBOX_NAME, BACK)
    action = admin.get_action(request.POST["action"])
    context = admin.admin_site.each_context(request) | {
        "title": title or (action and action[2]),
        "explanation": explanation,
        "opts": admin.opts,
        "form": form,
        "shown": [describe(item) for item in selected[:SHOWN]],
        "more": max(0, selected.count() - SHOWN),
        "hidden": [(name, value) for name in passed_on for value in request.POST.getlist(name)],
        "back": way_back(request),
    }
    return TemplateResponse(request, "admin/ask.html", context)
