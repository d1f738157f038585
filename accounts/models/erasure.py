from django.db import models

from accounts.models.user import User


class Erasure(models.Model):
    """A deleted user who may still have data here. It outlasts a crash, so the job gets done."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    has_sessions = models.BooleanField(default=True)  # perhaps: finding them means reading all

    def __str__(self) -> str:
        return f"of user {self.user_id}"
