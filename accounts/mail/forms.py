from typing import Any

from django import forms
from django.contrib.auth.forms import UsernameField
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts import throttles
from accounts.mail import outbox
from accounts.models import User
from accounts.models.user import MAX_NAME_LENGTH, NAME_RULE


class AddressForm(forms.Form):
    email = forms.CharField(
        label=_("E-mail address"),
        max_length=outbox.MAX_ADDRESS_LENGTH,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )

    def clean_email(self) -> str:
        return outbox.clean_address(self.cleaned_data["email"])


class OwnerForm(forms.Form):
    """Asks for the password, if there is one: the browser may have been left signed in."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, user: User, address: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        self.throttle = throttles.wrong_passwords(address, user.username)
        field = self.fields.pop("password")
        if user.has_usable_password():
            self.fields["password"] = field  # now the last

    def clean_password(self) -> None:
        self.throttle.spend()
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."), code="wrong")


class NewAddressForm(OwnerForm, AddressForm):
    pass


class OtherNameForm(forms.Form):
    username = UsernameField(label=_("Username"), max_length=MAX_NAME_LENGTH, help_text=NAME_RULE)
