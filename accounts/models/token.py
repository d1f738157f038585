from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User
from accounts.secrets import digest, new_secret


class Token(models.Model):
    """Lets a program, or a returning guest, log in to a socket."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(_("label"), max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    last_used_at = models.DateTimeField(_("last used"), null=True, editable=False)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.label

    @classmethod
    def issue(cls, user: User, label: str) -> tuple["Token", str]:
        """The new token and its secret, which cannot be had again."""
        secret = new_secret()
        return cls.objects.create(user=user, label=label, digest=digest(secret)), secret
