from datetime import timedelta

from django.db import models, transaction
from django.utils import timezone

from accounts.models.user import User
from accounts.secrets import digest, new_secret

LIFETIME = timedelta(hours=1)


class FirstAdminLink(models.Model):
    """Lets whoever can read the server's console create the site's first admin."""

    digest = models.CharField(max_length=64)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"until {self.expires_at}"

    @classmethod
    @transaction.atomic
    def issue(cls) -> str | None:
        """The secret of a new link that replaces any other, or None if there is an admin."""
        cls.objects.all().delete()
        if _admin_exists():
            return None
        secret = new_secret()
        cls.objects.create(digest=digest(secret), expires_at=timezone.now() + LIFETIME)
        return secret

    @classmethod
    def matching(cls, secret: str) -> models.QuerySet["FirstAdminLink"]:
        if _admin_exists():
            return cls.objects.none()
        return cls.objects.filter(digest=digest(secret), expires_at__gt=timezone.now())


def _admin_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()
