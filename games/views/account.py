"""A person's own account: its settings, a download of everything, and deleting it."""

from datetime import timedelta
from typing import Any, cast

from django import forms
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required, login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe

from accounts.mail import outbox
from accounts.mail.forms import OwnerForm
from accounts.mail.pages import Question, tell
from accounts.models import Subscription, User
from accounts.throttles import Throttle
from games.archive import own_data
from games.live import erasing
from games.views.responses import origin_of, stream_file

DOWNLOAD_BURST, DOWNLOAD_REFILL = 5, timedelta(minutes=2)


def anyone_signed_in(view: Any) -> Any:
    """Guests too, even after the site has become members-only."""
    return login_not_required(login_required(view))


@anyone_signed_in
@never_cache
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    context: dict[str, Any] = {
        "subscription": Subscription.objects.filter(user=user).first(),
        "no_deleting": erasing.why_not_own(user),
    }
    try:
        outbox.check(user)
    except ValidationError as error:
        context["no_mail"] = error.messages[0]
    return render(request, "accounts/account.html", context)


@anyone_signed_in
@never_cache
@require_GET
def download(request: HttpRequest) -> HttpResponseBase:
    user = cast(User, request.user)
    try:
        Throttle(f"own data {user.pk}", DOWNLOAD_BURST, DOWNLOAD_REFILL).spend()
    except ValidationError as error:
        return tell(request, _("Not so fast"), error.messages[0], status=429)
    pieces = own_data.zipped(user, origin_of(request))
    filename = f"my-data-{timezone.now():%Y-%m-%d}.zip"
    return stream_file(request, pieces, "application/zip", filename)


class DeleteForm(OwnerForm):
    confirm = forms.CharField(
        label=_("To confirm, type “delete my account”"),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_confirm(self) -> None:
        if self.cleaned_data["confirm"].casefold() != _("delete my account").casefold():
            raise ValidationError(_("Type those three words exactly."))


@method_decorator(anyone_signed_in, name="dispatch")
class DeleteView(Question):
    form_class = DeleteForm
    template_name = "accounts/delete.html"
    heading = _("Delete your account")
    lead = _("This cannot be undone.")
    submit = _("Delete my account")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if refusal := erasing.why_not_own(self.user):
            return tell(request, self.heading, refusal, status=403)
        return super().get(request, *args, **kwargs)

    def act(self, form: DeleteForm) -> HttpResponse:
        erasing.erase_own(self.user)
        logout(self.request)
        return redirect("account_deleted")


@login_not_required
@require_safe
def deleted(request: HttpRequest) -> HttpResponse:
    return tell(request, _("Your account is deleted"), _("Thank you for playing."))
