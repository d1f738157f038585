"""What a signed-in person proves themselves with: their password, tokens and key."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import user_passes_test
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_variables
from django.views.decorators.http import require_POST

from accounts import forms, keys
from accounts.models import Token, User

MAX_TOKENS = 20

account_required = user_passes_test(lambda user: isinstance(user, User) and not user.is_guest)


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


@require_POST
@never_cache
@sensitive_variables()
def key(request: HttpRequest) -> JsonResponse:
    """Hands a signed-in person their own key, which our pages keep only in memory."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    own = keys.for_browser(request.user)
    return JsonResponse({"pub": bytes(own.verify_key).hex(), "jwk": keys.to_jwk(own)})
