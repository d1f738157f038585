from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.forms import UsernameField
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import throttles
from accounts.models import Token, User
from accounts.models.policy import MAX_CODE_LENGTH
from accounts.models.user import MAX_NAME_LENGTH, NAME_RULE


class SignUpForm(auth_forms.BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}


class JoiningForm(SignUpForm):
    """Signing up under the site's policy, perhaps as a guest, who may keep their name."""

    invite_code = forms.CharField(
        label=_("Invite code"),
        max_length=MAX_CODE_LENGTH,
        help_text=_("Ask whoever runs this site."),
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "none"}),
    )

    def __init__(self, *args: Any, needs_code: bool, guest: User | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not needs_code:
            del self.fields["invite_code"]
        if guest:
            # Only so that the guest's own hold on the name does not count against them.
            self.instance.pk, self.instance._state.adding = guest.pk, False
            self.initial["username"] = "" if guest.display_only else guest.name


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match."),
    }


class GuestForm(forms.Form):
    name = UsernameField(label=_("Your name"), max_length=MAX_NAME_LENGTH, help_text=NAME_RULE)


class PasswordChangeForm(auth_forms.PasswordChangeForm):
    """Throttled like signing in, since it too says whether a password is right."""

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        address = request.META["REMOTE_ADDR"]
        self.throttle = throttles.wrong_passwords(address, self.user.get_username())

    def clean_old_password(self) -> str:
        self.throttle.spend()
        return super().clean_old_password()

    def save(self, commit: bool = True) -> Any:
        user = super().save(commit=False)
        if commit:
            # Only this field: the rest was read before hashing, and would undo a ban made since.
            user.save(update_fields=["password"])
        return user


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["label"]
        help_texts = {"label": _("What will use it, so that you know which one to revoke.")}
