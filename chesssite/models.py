from django.db import models


class Installation(models.Model):
    """The one row that ties this database to the secret key it was created with."""

    key_fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.key_fingerprint
