"""The page on which an admin says who teaches."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.forms import UsernameField
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.classes import teachers
from accounts.models import User
from accounts.models.user import MAX_NAME_LENGTH
from games.admin.base import actor
from games.admin.classes.site import TeachingAdmin


class TeacherForm(forms.Form):
    username = UsernameField(label=_("Username"), max_length=MAX_NAME_LENGTH)

    def clean_username(self) -> User:
        if user := User.objects.named(self.cleaned_data["username"]).first():
            return user
        raise ValidationError(_("No account has that username."))


def manage(admin: TeachingAdmin[Any], request: HttpRequest) -> HttpResponse:
    if not actor(request).is_superuser:
        raise PermissionDenied
    form = TeacherForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = form.cleaned_data["username"]
        change, done = teachers.appoint, _("%s is a teacher, and finds “Classes” in their menu.")
        if "dismiss" in request.POST:
            change, done = teachers.dismiss, _("%s is no longer a teacher.")
        try:
            change(user, actor(request))
        except ValidationError as error:
            form.add_error("username", error)
        else:
            messages.success(request, done % user)
            return redirect(request.path)
    everyone = teachers.everyone().prefetch_related("classes_taught")
    return admin.page(request, "teachers", title=_("Teachers"), form=form, teachers=everyone)
