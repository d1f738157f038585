from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required, user_passes_test
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from django.views.generic import FormView
from django_stubs_ext import StrOrPromise

from accounts import forms, joining
from accounts.context_processors import policy_of
from accounts.mail import outbox
from accounts.models import FirstAdminLink, Token, User

MAX_TOKENS = 20

account_required = user_passes_test(lambda user: isinstance(user, User) and not user.is_guest)


@method_decorator(sensitive_post_parameters(), name="dispatch")
class JoinView(auth_views.RedirectURLMixin, FormView[Any]):
    """A form that makes a user and signs them in."""

    next_page = "home"

    def make_user(self, form: Any, address: str) -> User:
        raise NotImplementedError

    def shut(self, heading: StrOrPromise, explanation: StrOrPromise) -> HttpResponse:
        context = {"heading": heading, "explanation": explanation, "next": self.get_redirect_url()}
        return render(self.request, "accounts/shut.html", context, status=403)

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            user = self.make_user(form, self.request.META["REMOTE_ADDR"])
        except ValidationError as error:
            form.add_error(error.code if error.code in form.fields else None, error)
            return self.form_invalid(form)
        login(self.request, user)
        return super().form_valid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)


@method_decorator(login_not_required, name="dispatch")
class SignUpView(JoinView):
    form_class = forms.JoiningForm
    template_name = "accounts/sign_up.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not policy_of(request).takes_sign_ups:
            return self.shut(_("Registration is closed"), joining.REGISTRATION_CLOSED)
        user = request.user
        self.guest = user if isinstance(user, User) and user.is_guest else None
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        needs_code = policy_of(self.request).needs_code
        return super().get_form_kwargs() | {"needs_code": needs_code, "guest": self.guest}

    def make_user(self, form: forms.JoiningForm, address: str) -> User:
        code = form.cleaned_data.get("invite_code", "")
        joining.check_registration(address, code)  # before any hashing
        user = form.save(commit=False)
        if self.guest:
            return joining.convert_guest(self.guest, user, address, code)
        joining.register(user, address, code)
        return user


@method_decorator(login_not_required, name="dispatch")
class GuestView(JoinView):
    form_class = forms.GuestForm
    template_name = "accounts/guest.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not policy_of(request).admits_guests:
            return self.shut(_("Accounts only"), joining.NO_GUESTS)
        return super().dispatch(request, *args, **kwargs)

    def make_user(self, form: forms.GuestForm, address: str) -> User:
        return joining.create_guest(form.cleaned_data["name"], address)


@method_decorator(login_not_required, name="dispatch")
class FirstAdminView(JoinView):
    form_class = forms.SignUpForm
    template_name = "accounts/first_admin.html"
    next_page = "admin:index"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.link = FirstAdminLink.matching(kwargs["secret"])
        if not self.link.exists():
            return render(request, self.template_name, status=410)
        return super().dispatch(request, *args, **kwargs)

    def make_user(self, form: forms.SignUpForm, address: str) -> User:
        user = form.save(commit=False)
        with transaction.atomic():
            spent, _by_model = self.link.delete()
            if not spent:
                raise ValidationError(_("This link has just been used."))
            joining.register_admin(user, address)
        return user


class SignInView(auth_views.LoginView):
    form_class = forms.SignInForm
    template_name = "accounts/sign_in.html"
    extra_context = {"sends_mail": outbox.is_available}


@method_decorator(account_required, name="dispatch")
class ChangePasswordView(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    form_class = forms.PasswordChangeForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
    success_message = _("Your password is changed, and your other devices are signed out.")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not cast(User, request.user).has_usable_password():
            return redirect("set_password")
        return super().get(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


@never_cache
@account_required
def tokens(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = forms.TokenForm(request.POST if request.method == "POST" else None)
    secret = None
    if form.is_valid():
        if user.tokens.count() >= MAX_TOKENS:
            form.add_error(None, _("You have %d tokens. Revoke one first.") % MAX_TOKENS)
        else:
            _token, secret = Token.issue(user, form.cleaned_data["label"])
            form = forms.TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("-created_at")}
    return render(request, "accounts/tokens.html", context)


@require_POST
@account_required
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(Token, pk=pk, user=request.user).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("tokens")
