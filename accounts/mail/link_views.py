"""The pages that mailed links open. Each has a form that posts to its own address."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.mail import actions, links, subscriptions
from accounts.mail.forms import OtherNameForm
from accounts.mail.pages import Question, tell
from accounts.models import Link, User
from accounts.models.mail import Purpose


class LinkView(Question):
    form_class: Any = forms.Form

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        self.link: Link = kwargs["link"]
        name = self.link.details.get("name", self.link.user.name)
        self.lead = self.lead % {"name": name, "email": self.link.email}


class SignInView(LinkView):
    heading = submit = _("Sign in")
    lead = _("This signs you in as %(name)s on this device.")

    def act(self, form: forms.Form) -> HttpResponse:
        login(self.request, actions.sign_in(self.link))
        return redirect("home")


class ResetView(LinkView):
    form_class = SetPasswordForm
    heading = _("Choose a new password")
    lead = _("This signs %(name)s out everywhere else, and revokes the account's API tokens.")
    submit = _("Set the password")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"user": self.link.user}

    def act(self, form: "SetPasswordForm[User]") -> HttpResponse:
        login(self.request, actions.reset_password(self.link, form.cleaned_data["new_password1"]))
        messages.success(self.request, _("Your password is changed."))
        return redirect("home")


class RegisterView(LinkView):
    heading = _("Confirm your account")
    lead = _("This creates the account %(name)s for %(email)s. Go on only if you asked for it.")
    submit = _("Create the account")

    def get_form_class(self) -> type[forms.Form]:
        if User.objects.name_is_free(self.link.details["name"], for_user=self.link.user):
            return forms.Form
        self.lead = _("Someone has taken that name since you asked. Choose another.")
        return OtherNameForm

    def act(self, form: forms.Form) -> HttpResponse:
        name = form.cleaned_data.get("username", self.link.details["name"])
        login(self.request, actions.register(self.link, name, self.address))
        messages.success(self.request, _("Your account is ready, with the games you have played."))
        return redirect("account")


class AddressView(LinkView):
    heading = submit = _("Confirm your address")
    lead = _("This makes %(email)s the address of %(name)s.")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Or a stranger who got the link through a slip of the finger would get the account.
        if request.user != self.link.user:
            messages.info(request, _("Sign in as %s to confirm the address.") % self.link.user)
            return redirect_to_login(request.path)
        return super().dispatch(request, *args, **kwargs)

    def act(self, form: forms.Form) -> HttpResponse:
        actions.confirm_address(self.link)
        messages.success(self.request, _("Your address is confirmed."))
        return redirect("account")


class SubscribeView(LinkView):
    heading = _("Confirm your subscription")
    lead = _("The daily mail will go to %(email)s.")
    submit = _("Subscribe")

    def act(self, form: forms.Form) -> HttpResponse:
        subscriptions.confirm(self.link)
        return tell(self.request, _("You are subscribed"), _("Each mail has a link to stop them."))


VIEWS = {
    Purpose.SIGN_IN: SignInView.as_view(),
    Purpose.RESET: ResetView.as_view(),
    Purpose.REGISTER: RegisterView.as_view(),
    Purpose.ADDRESS: AddressView.as_view(),
    Purpose.SUBSCRIBE: SubscribeView.as_view(),
}


@login_not_required
@never_cache
def mailed_link(request: HttpRequest, secret: str) -> HttpResponseBase:
    link = links.find(secret)
    if link is None:
        return tell(request, _("This link no longer works"), links.VOID, status=410)
    return VIEWS[Purpose(link.purpose)](request, link=link)


@login_not_required
@never_cache
@csrf_exempt  # a mail provider posts here for its reader, with no cookies (RFC 8058)
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    named = subscriptions.named_by(token)
    if named is None:
        raise Http404
    subscription = named.first()
    if subscription and request.method != "POST":
        lead = _("This stops the daily mail to %s.") % subscription.email
        words = {"heading": _("Unsubscribe"), "lead": lead, "submit": _("Unsubscribe")}
        return render(request, Question.template_name, {"view": words})
    if subscription:
        subscriptions.forget(subscription.user)
    return tell(request, _("You are unsubscribed"), _("You will get no more daily mail."))
