"""The pages that ask for mail."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required, login_required
from django.contrib.auth.forms import SetPasswordForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.mail import actions, forms, outbox, subscriptions
from accounts.mail.pages import Question, tell
from accounts.models import User
from accounts.models.mail import Purpose
from accounts.views.credentials import account_required

LINK_SENT = _("A link is on its way to %s. Open it to confirm.")


class Mailing(Question):
    """A question that is not put unless its mail could be sent."""

    form_class: Any = forms.AddressForm
    submit = _("Send the link")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.asker = request.user if isinstance(request.user, User) else None
        try:
            outbox.check(self.asker)
        except ValidationError as error:
            advice = _("If you have forgotten your password, an admin or teacher can set one.")
            status = 403 if error.code == "pupil" else 200
            return tell(request, self.heading, f"{error.messages[0]} {advice}", status)
        return super().dispatch(request, *args, **kwargs)


@method_decorator(login_not_required, name="dispatch")
class SignInLinkView(Mailing):
    purpose = Purpose.SIGN_IN
    heading = _("Sign in by e-mail")
    lead = _("Give your account's address, and get a link that signs you in.")

    def act(self, form: forms.AddressForm) -> HttpResponse:
        outbox.ask(self.purpose, form.cleaned_data["email"], self.address, self.asker)
        return redirect("mail_sent")


class ResetPasswordView(SignInLinkView):
    purpose = Purpose.RESET
    heading = _("Reset your password")
    lead = _(
        "Give your account's address, and get a link for choosing a new password. "
        "If your account has no address, ask an admin or your teacher."
    )


@login_not_required
def mail_sent(request: HttpRequest) -> HttpResponse:
    lead = _("If an account has that address, a link is on its way. It may land among spam.")
    return tell(request, _("Check your e-mail"), lead)


@method_decorator(account_required, name="dispatch")
class ChangeAddressView(Mailing):
    form_class = forms.NewAddressForm
    heading = _("Your e-mail address")
    lead = _("It is for signing in and resetting your password. Other players never see it.")

    def act(self, form: forms.NewAddressForm) -> HttpResponse:
        email = form.cleaned_data["email"]
        outbox.ask(Purpose.ADDRESS, email, self.address, self.user)
        messages.success(self.request, LINK_SENT % email)
        return redirect("account")


@method_decorator(account_required, name="dispatch")
class RemoveAddressView(Question):
    form_class = forms.OwnerForm
    heading = _("Remove your e-mail address")
    lead = _("Without one, only an admin can help if you forget your password.")
    submit = _("Remove the address")

    def act(self, form: forms.OwnerForm) -> HttpResponse:
        actions.remove_address(self.user)
        messages.success(self.request, _("Your address is removed."))
        return redirect("account")


@method_decorator(account_required, name="dispatch")
class SetPasswordView(Question):
    """For an account that was made by e-mail."""

    form_class = SetPasswordForm
    heading = _("Set a password")
    lead = _("Then you can sign in without waiting for a link.")
    submit = _("Set the password")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if self.user.has_usable_password():
            return redirect("change_password")
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"user": self.user}

    def act(self, form: "SetPasswordForm[User]") -> HttpResponse:
        form.save(commit=False).save(update_fields=["password"])
        update_session_auth_hash(self.request, self.user)
        messages.success(self.request, _("Your password is set."))
        return redirect("account")


@method_decorator(login_required, name="dispatch")
class SubscribeView(Mailing):
    heading = _("Subscribe to the daily mail")
    lead = _("At most one e-mail a day, each with a link that stops them.")

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.user.email}

    def act(self, form: forms.AddressForm) -> HttpResponse:
        email = form.cleaned_data["email"]
        sent = subscriptions.subscribe(self.user, email, self.address)
        messages.success(self.request, LINK_SENT % email if sent else _("You are subscribed."))
        return redirect("account")


@login_not_required
@require_POST
def change_subscription(request: HttpRequest) -> HttpResponse:
    if isinstance(user := request.user, User):
        try:
            if "forget" in request.POST:
                subscriptions.forget(user)
                messages.success(request, _("You are unsubscribed."))
            else:
                subscriptions.set_daily(user, request.POST.get("daily") == "on")
        except ValidationError as error:
            messages.error(request, error.messages[0])
    return redirect("account")
