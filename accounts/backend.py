from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.http import HttpRequest

from accounts import throttles
from accounts.models import User


class ThrottledBackend(ModelBackend):
    """The one password check: for the sign-in page, the admin and the sockets.

    Raises ValidationError, which Django's login forms display, when throttled or banned.
    """

    def get_user(self, user_id: Any) -> User | None:
        """With `teaches`, for the menu on every page: `has_perm` would take two more queries."""
        granted = User.groups.through.objects.filter(
            user=OuterRef("pk"), group__permissions__codename="view_classroom"
        )
        user = User.objects.annotate(teaches=Exists(granted)).filter(pk=user_id).first()
        return user if user and self.user_can_authenticate(user) else None

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        address = request.META.get("REMOTE_ADDR", "") if request else ""
        limits = (
            throttles.wrong_passwords(address, username or ""),
            throttles.failed_logins(address),
        )
        for limit in limits:
            limit.check()
        user = AllowAllUsersModelBackend().authenticate(request, username, password)
        # Again after hashing: guesses sent all at once have each passed the first check.
        for limit in limits:
            if user is None:
                limit.spend()
            else:
                limit.check()
        if user and not user.is_active:
            raise ValidationError(user.ban_notice, code="banned")
        return user
