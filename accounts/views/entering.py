"""The ways in: signing up, joining as a guest or as the first admin, and signing in."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView
from django_stubs_ext import StrOrPromise

from accounts import forms, joining
from accounts.context_processors import policy_of
from accounts.mail import outbox
from accounts.models import FirstAdminLink, User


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
