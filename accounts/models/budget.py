from django.db import models


class Budget(models.Model):
    """A token bucket that all workers share. One that is full needs no row."""

    key = models.CharField(max_length=64, primary_key=True)
    full_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
