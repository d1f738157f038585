"""What the pages about mail and one's own account have in common."""

from typing import Any, cast

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView
from django_stubs_ext import StrOrPromise

from accounts.mail.forms import OwnerForm
from accounts.models import User


@method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")
class Question(FormView[Any]):
    """A card with a form, which shows whatever ValidationError `act` raises."""

    template_name = "accounts/question.html"
    heading: StrOrPromise
    lead: StrOrPromise
    submit: StrOrPromise

    def act(self, form: Any) -> HttpResponse:
        raise NotImplementedError

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @property
    def address(self) -> str:
        return str(self.request.META["REMOTE_ADDR"])

    def get_form_kwargs(self) -> dict[str, Any]:
        kwargs = super().get_form_kwargs()
        if issubclass(self.get_form_class(), OwnerForm):
            kwargs |= {"user": self.user, "address": self.address}
        return kwargs

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return self.act(form)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)


def tell(
    request: HttpRequest, heading: StrOrPromise, lead: StrOrPromise, status: int = 200
) -> HttpResponse:
    context = {"heading": heading, "lead": lead}
    return render(request, "accounts/statement.html", context, status=status)
