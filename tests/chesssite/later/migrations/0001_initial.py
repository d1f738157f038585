"""Gives each user a trophy, with kinds of column that the site's own models may come to have."""

from datetime import date, timedelta
from decimal import Decimal
from uuid import UUID

from django.db import migrations, models


def award(apps, schema_editor):
    trophies = apps.get_model("later", "Trophy").objects
    trophies.create(user=None, notes=None)
    for user in apps.get_model("accounts", "User").objects.all():
        trophies.create(user=user, notes=models.Value(None, models.JSONField()))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]
    operations = [
        migrations.CreateModel(
            "Trophy",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("user", models.ForeignKey("accounts.User", models.CASCADE, null=True)),
                ("notes", models.JSONField(null=True)),
                ("picture", models.BinaryField(default=b"\0\xff")),
                ("won_on", models.DateField(default=date(2024, 2, 29))),
                ("took", models.DurationField(default=timedelta(days=400, microseconds=1))),
                ("serial", models.UUIDField(default=UUID(int=7))),
                (
                    "price",
                    models.DecimalField(max_digits=5, decimal_places=2, default=Decimal("1.10")),
                ),
            ],
        ),
        migrations.RunPython(award),
    ]
