"""The page of login cards, and the question that comes before new passwords."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.classes import resetting
from accounts.classes.credentials import Batch, Card
from accounts.models import Pupil
from games.admin.asking import answers, ask
from games.admin.base import actor, way_back
from games.admin.classes.site import TeachingAdmin


class ResetForm(forms.Form):
    secret = forms.CharField(label="", widget=forms.HiddenInput, min_length=40, max_length=100)
    stamps = forms.CharField(label="", widget=forms.HiddenInput, required=False)


def show(
    admin: TeachingAdmin[Any], request: HttpRequest, cards: list[Card], back: str
) -> HttpResponse:
    address = settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")
    return admin.page(
        request,
        "cards",
        title=_("Login cards"),
        cards=[card for card in cards if card.password],
        unchanged=[card for card in cards if not card.password],
        address=address,
        only_here=urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1"),
        back=back,
    )


def reset(
    admin: TeachingAdmin[Any], request: HttpRequest, selected: QuerySet[Pupil]
) -> HttpResponse:
    selected = selected.order_by("classroom__name", "real_name", "pk")
    form = ResetForm(answers(request))
    if form.is_valid():
        stamps, batch = set(form.cleaned_data["stamps"].split()), Batch(form.cleaned_data["secret"])
        cards = resetting.reset_passwords(list(selected), stamps, batch, actor(request))
        return show(admin, request, cards, back=way_back(request))
    present = " ".join(resetting.stamp(pupil.user) for pupil in selected)
    return ask(
        admin,
        request,
        selected,
        ResetForm(initial={"secret": Batch().secret, "stamps": present}),
        title=_("Make new passwords"),
        explanation=_(
            "These pupils are signed out everywhere, and their old cards stop working. "
            "You get new cards to print."
        ),
        describe=lambda pupil: pupil.label,
    )
