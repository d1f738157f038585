from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="seat",
            name="games_of_a_person",
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["pool", "started_at", "id"], name="games_at_a_speed"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("winner", None)),
                fields=["started_at", "id"],
                name="unwon_games",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=["user", "started_at", "game", "outcome", "number", "live", "name"],
                name="games_of_a_person",
            ),
        ),
    ]
