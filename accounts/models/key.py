from django.db import models

from accounts.models.user import User


class Key(models.Model):
    """The Ed25519 key with which a person logs in to the backgammon socket and signs matches."""

    user = models.OneToOneField(User, models.CASCADE, related_name="key")
    pub = models.CharField(max_length=64, unique=True)
    # Encrypted. Blank if only the person's own client has it.
    private = models.TextField(blank=True, editable=False)

    def __str__(self) -> str:
        return self.pub
