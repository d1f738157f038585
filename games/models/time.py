from django.db import models
from django.utils.translation import gettext_lazy as _


class SiteClock(models.Model):
    """The one row that turns the database's clock into play time, by leaving outages out."""

    newest_beat_at = models.DateTimeField(null=True)
    downtime_ms = models.BigIntegerField(default=0)
    outages = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.downtime_ms} ms behind"


class Outage(models.Model):
    """A time when no worker could take a move."""

    began_at = models.DateTimeField(_("began"))
    ended_at = models.DateTimeField(_("ended"))

    class Meta:
        verbose_name = _("outage")
        verbose_name_plural = _("outages")

    def __str__(self) -> str:
        return f"{self.began_at} to {self.ended_at}"
