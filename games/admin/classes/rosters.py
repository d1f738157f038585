"""Adding pupils: the teacher gives a list, checks how it was read, and gets the cards."""

from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.classes import enrolling, roster
from accounts.classes.credentials import Batch
from accounts.models import Classroom
from accounts.text_files import TextFileForm
from games.admin.base import actor
from games.admin.classes import cards
from games.admin.classes.site import TeachingAdmin


class RosterForm(TextFileForm):
    max_bytes, too_large = roster.MAX_BYTES, roster.TOO_LARGE
    one_or_other = _("Either paste some names or choose a file.")

    text = forms.CharField(
        label=_("Type or paste their names"),
        help_text=_("One name a line, or columns copied from a spreadsheet with their headings."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocomplete": "off"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("CSV or text, with a “Name” column, or “First name” and “Last name” columns."),
        required=False,
    )

    def __init__(self, classroom: Classroom, *args: Any) -> None:
        super().__init__(*args)
        self.classroom = classroom

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            self.roster = roster.read(self.content, self.classroom.name)


def add_pupils(
    admin: TeachingAdmin[Any], request: HttpRequest, classroom: Classroom
) -> HttpResponse:
    signer = signing.Signer(salt=f"roster of class {classroom.pk}")
    back = admin.pupils_url(classroom)
    if "checked" in request.POST:
        try:
            names, secret = signer.unsign_object(request.POST["checked"])
        except signing.BadSignature:
            raise BadRequest from None
        made = enrolling.enrol(classroom, names, Batch(secret), actor(request))
        return cards.show(admin, request, made, back)

    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = RosterForm(classroom, *sent)
    context = {"title": _("Add pupils to %s") % classroom, "back": back}
    if not form.is_valid():
        limits = {"max_names": roster.MAX_NAMES, "max_bytes": roster.MAX_BYTES}
        return admin.page(request, "roster", form=form, **context, **limits)
    names = form.roster.names
    pairs = list(zip(names, enrolling.match(classroom, names), strict=True))
    return admin.page(
        request,
        "roster_check",
        new=[name for name, pupil in pairs if pupil is None],
        known=[name for name, pupil in pairs if pupil and pupil.classroom_id == classroom.pk],
        moved=[name for name, pupil in pairs if pupil and pupil.classroom_id != classroom.pk],
        notes=form.roster.notes,
        checked=signer.sign_object([names, Batch().secret]),
        **context,
    )
