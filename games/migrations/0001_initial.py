import uuid

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.datetime
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.game.new_game_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("kind", models.CharField(max_length=16, verbose_name="kind")),
                ("terms", models.JSONField(blank=True, verbose_name="terms")),
                ("pool", models.CharField(max_length=16, verbose_name="speed")),
                ("rated", models.BooleanField(default=False, verbose_name="rated")),
                ("spectating", models.BooleanField(default=True, verbose_name="may be watched")),
                (
                    "started_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="started"),
                ),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                (
                    "winner",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="winning seat"
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=40, verbose_name="ended by")),
                ("score", models.JSONField(blank=True, null=True, verbose_name="score")),
                ("begun_by", models.BigIntegerField(editable=False, null=True)),
                ("imported", models.BooleanField(default=False, verbose_name="imported")),
                ("tags", models.JSONField(blank=True, default=dict, verbose_name="tags")),
                (
                    "imported_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "games",
            },
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("site", models.UUIDField(default=uuid.uuid4)),
                ("at_ms", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("user_id", models.BigIntegerField()),
                ("news", models.TextField()),
                (
                    "created_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), db_index=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_at", models.DateTimeField(verbose_name="began")),
                ("ended_at", models.DateTimeField(verbose_name="ended")),
            ],
            options={
                "verbose_name": "outage",
                "verbose_name_plural": "outages",
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, max_length=8)),
                ("name", models.CharField(blank=True, max_length=255)),
                ("live", models.BooleanField(default=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[("won", "won"), ("lost", "lost"), ("drawn", "drawn")],
                        max_length=5,
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("rating", models.FloatField(null=True)),
                ("deviation", models.FloatField(null=True)),
                ("volatility", models.FloatField(null=True)),
                ("experience", models.PositiveIntegerField(default=0)),
                ("rating_after", models.FloatField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SiteClock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("newest_beat_at", models.DateTimeField(null=True)),
                ("downtime_ms", models.BigIntegerField(default=0)),
                ("outages", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Solver",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="solver",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("rating", models.FloatField()),
                ("deviation", models.FloatField()),
                ("volatility", models.FloatField()),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("solved", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100, verbose_name="name")),
                ("rating", models.PositiveSmallIntegerField(default=0, verbose_name="rating")),
                (
                    "number",
                    models.PositiveSmallIntegerField(null=True, verbose_name="starting number"),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "playing"),
                            ("withdrawn", "withdrawn"),
                            ("absent", "absent"),
                            ("removed", "removed"),
                        ],
                        default="playing",
                        max_length=9,
                        verbose_name="status",
                    ),
                ),
                ("byes", models.JSONField(default=dict)),
                ("details", models.JSONField(default=dict)),
                (
                    "joined_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="joined"),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournament_entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "entrant",
                "verbose_name_plural": "entrants",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SealedRecord",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="record",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("at_ms", models.BigIntegerField()),
                ("events", models.TextField()),
                ("deadline_ms", models.BigIntegerField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "room",
                    models.CharField(
                        choices=[("players", "players"), ("spectators", "spectators")],
                        max_length=10,
                        verbose_name="room",
                    ),
                ),
                ("text", models.CharField(max_length=140, verbose_name="text")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="said")),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name": "chat line",
                "verbose_name_plural": "chat",
            },
        ),
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(verbose_name="round")),
                ("number", models.PositiveIntegerField(verbose_name="board")),
                ("bye", models.CharField(blank=True, max_length=7)),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("1-0", "1–0"),
                            ("1/2-1/2", "½–½"),
                            ("0-1", "0–1"),
                            ("+/-", "White wins by forfeit"),
                            ("-/+", "Black wins by forfeit"),
                            ("-/-", "Both forfeit"),
                        ],
                        max_length=7,
                        verbose_name="result",
                    ),
                ),
                ("rated", models.BooleanField(default=True)),
                (
                    "over_the_board",
                    models.BooleanField(default=False, verbose_name="over the board"),
                ),
                ("plies", models.PositiveIntegerField(null=True)),
                ("forfeit_ms", models.BigIntegerField(null=True)),
                ("white_came", models.BooleanField(default=False)),
                ("black_came", models.BooleanField(default=False)),
                (
                    "black",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.entrant",
                    ),
                ),
                (
                    "white",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.entrant",
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="board",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name": "board",
                "verbose_name_plural": "boards",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Invite",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.game.new_game_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("inviter_seat", models.PositiveSmallIntegerField(null=True)),
                ("kind", models.CharField(max_length=16, verbose_name="kind")),
                ("terms", models.JSONField(blank=True, verbose_name="terms")),
                ("ticket", models.JSONField(editable=False, null=True)),
                ("spectating", models.BooleanField(default=True, verbose_name="may be watched")),
                ("rated", models.BooleanField(default=False, verbose_name="rated")),
                ("private", models.BooleanField(default=False, verbose_name="by link only")),
                ("pairing_key", models.CharField(blank=True, max_length=64)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "open"),
                            ("accepted", "accepted"),
                            ("declined", "declined"),
                            ("withdrawn", "withdrawn"),
                            ("expired", "expired"),
                            ("busy", "one of them began another game"),
                        ],
                        default="open",
                        max_length=9,
                        verbose_name="status",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(auto_now_add=True, db_index=True, verbose_name="sent"),
                ),
                ("expires_ms", models.BigIntegerField()),
                (
                    "invitee",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invites_received",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "inviter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invites_sent",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rematch_offers",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name": "invite",
                "verbose_name_plural": "invites",
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("visit", models.UUIDField(unique=True)),
                ("kind", models.CharField(default="chess", max_length=16)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="presences",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "watching",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="spectators",
                        to="games.game",
                    ),
                ),
                (
                    "worker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="presences",
                        to="games.heartbeat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32, unique=True)),
                (
                    "bank",
                    models.CharField(
                        choices=[
                            ("chess", "Chess"),
                            ("backgammon", "Backgammon"),
                            ("training", "Training"),
                        ],
                        max_length=16,
                    ),
                ),
                ("rating", models.PositiveSmallIntegerField(default=0)),
                ("body", models.TextField()),
            ],
            options={
                "indexes": [
                    models.Index(fields=["bank", "rating", "id"], name="puzzles_by_rating")
                ],
            },
        ),
        migrations.CreateModel(
            name="DailyPuzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("day", models.DateField()),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="days",
                        to="games.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("pool", models.CharField(max_length=16)),
                ("value", models.FloatField()),
                ("deviation", models.FloatField()),
                ("volatility", models.FloatField()),
                ("experience", models.PositiveIntegerField(default=0)),
                ("games", models.PositiveIntegerField()),
                ("rated_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Refund",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="refund",
                        serialize=False,
                        to="games.seat",
                    ),
                ),
                ("points", models.FloatField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "rating refund",
                "verbose_name_plural": "rating refunds",
                "default_permissions": ["add"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "category",
                    models.CharField(
                        choices=[
                            ("abuse", "Rudeness or bullying"),
                            ("cheating", "Cheating"),
                            ("stalling", "Stalling or leaving games"),
                            ("name", "An offensive name"),
                            ("other", "Something else"),
                        ],
                        max_length=8,
                        verbose_name="what is wrong",
                    ),
                ),
                (
                    "text",
                    models.TextField(blank=True, max_length=1000, verbose_name="what happened"),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="made"),
                ),
                (
                    "resolved_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="resolved"),
                ),
                ("resolution", models.TextField(blank=True, verbose_name="what was done")),
                (
                    "about",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports_about",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="about",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                        verbose_name="game",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports_made",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="from",
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
                "default_permissions": ["view", "change"],
            },
        ),
        migrations.CreateModel(
            name="Signature",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("n", models.PositiveIntegerField()),
                ("sig", models.CharField(max_length=128)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="signatures",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SpentTip",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tip", models.CharField(max_length=64)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spent_tips",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("won", models.PositiveIntegerField(default=0)),
                ("lost", models.PositiveIntegerField(default=0)),
                ("drawn", models.PositiveIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.game.new_game_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "description",
                    models.TextField(blank=True, max_length=1000, verbose_name="description"),
                ),
                (
                    "system",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round_robin", "Round robin"),
                            ("double_round_robin", "Double round robin"),
                            ("arena", "Arena"),
                        ],
                        default="swiss",
                        max_length=18,
                        verbose_name="system",
                    ),
                ),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("anyone", "Anyone"),
                            ("link", "Anyone who has the link"),
                            ("class", "A class"),
                        ],
                        default="anyone",
                        max_length=6,
                        verbose_name="for",
                    ),
                ),
                ("kind", models.CharField(default="chess", max_length=16, verbose_name="kind")),
                ("terms", models.JSONField(blank=True, default=dict, verbose_name="terms")),
                ("rated", models.BooleanField(default=False, verbose_name="rated")),
                (
                    "over_the_board",
                    models.BooleanField(
                        default=False,
                        help_text="No game is played on the site. The arbiter types in the results.",
                        verbose_name="over the board",
                    ),
                ),
                ("rounds", models.PositiveSmallIntegerField(default=5, verbose_name="rounds")),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        default=45,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(720),
                        ],
                        verbose_name="length in minutes",
                    ),
                ),
                (
                    "starts_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="Leave empty to start it by hand.",
                        null=True,
                        verbose_name="starts",
                    ),
                ),
                (
                    "break_s",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Leave empty to start each round by hand.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(604800),
                        ],
                        verbose_name="seconds between rounds",
                    ),
                ),
                (
                    "no_show_s",
                    models.PositiveIntegerField(
                        default=120,
                        help_text="Whoever is not online and free by then forfeits.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(604800),
                        ],
                        verbose_name="seconds to wait for a player",
                    ),
                ),
                (
                    "half_point_byes",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="How many a player may take. Further ones, and the last round, score nothing.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="half-point byes",
                    ),
                ),
                ("first_colour", models.CharField(default="white", editable=False, max_length=5)),
                ("headers", models.JSONField(default=dict, editable=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Not started"),
                            ("running", "In progress"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=9,
                        verbose_name="state",
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(default=0, verbose_name="round")),
                ("due_ms", models.BigIntegerField(editable=False, null=True)),
                ("leased_ms", models.BigIntegerField(default=0, editable=False)),
                ("trouble", models.TextField(blank=True, editable=False)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                (
                    "started_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="started"),
                ),
                ("ended_at", models.DateTimeField(editable=False, null=True, verbose_name="ended")),
                (
                    "classroom",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.classroom",
                        verbose_name="class",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organiser",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
            },
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("result", "Result entered"),
                            ("correction", "Result corrected"),
                            ("replay", "To be played again"),
                            ("moves", "Moves entered"),
                            ("over_the_board", "Moved to a real board"),
                            ("online", "Moved to the site"),
                            ("add", "Player added"),
                            ("rename", "Player renamed"),
                            ("remove", "Player removed"),
                            ("withdraw", "Player withdrawn"),
                            ("return", "Player brought back"),
                            ("bye", "Bye changed"),
                            ("round", "Round started"),
                            ("change", "Settings changed"),
                            ("finish", "Finished"),
                            ("cancel", "Cancelled"),
                        ],
                        max_length=14,
                        verbose_name="action",
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(null=True, verbose_name="round")),
                ("before", models.CharField(blank=True, max_length=7, verbose_name="before")),
                ("after", models.CharField(blank=True, max_length=7, verbose_name="after")),
                (
                    "board",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.board",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="by",
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.entrant",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rulings",
                        to="games.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "ruling",
                "verbose_name_plural": "rulings",
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="games.tournament",
            ),
        ),
        migrations.AddField(
            model_name="board",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="boards",
                to="games.tournament",
            ),
        ),
        migrations.CreateModel(
            name="TrainingAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("correct", models.BooleanField()),
                ("answered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.puzzle",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="training_answers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DailyAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("played", models.TextField()),
                ("correct", models.BooleanField()),
                ("answered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="daily_answers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "daily",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="games.dailypuzzle",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "daily"), name="one_answer_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                (
                    "asked_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("done", "Done"), ("failed", "Failed")],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                (
                    "hitch",
                    models.CharField(
                        blank=True,
                        choices=[("engine", "Engine"), ("empty", "Empty"), ("in_play", "In Play")],
                        max_length=8,
                    ),
                ),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                (
                    "free_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("lease", models.UUIDField(null=True)),
                ("engine", models.CharField(blank=True, max_length=60)),
                ("examined", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("text", models.TextField(default="[]")),
                (
                    "asked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at", None)), fields=["started_at"], name="live_games"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["started_at", "id", "begun_by"], name="games_in_order"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["pool", "started_at", "id", "begun_by"], name="games_at_a_speed"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("winner", None)),
                fields=["started_at", "id", "begun_by"],
                name="unwon_games",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("imported", True)),
                fields=["started_at", "id", "begun_by"],
                name="imported_games",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("game", "seq"), name="one_history_a_game"),
        ),
        migrations.AddIndex(
            model_name="chatline",
            index=models.Index(fields=["game", "room", "id"], name="lines_of_a_room"),
        ),
        migrations.AddIndex(
            model_name="chatline",
            index=models.Index(fields=["user", "created_at"], name="lines_of_a_person"),
        ),
        migrations.AddIndex(
            model_name="invite",
            index=models.Index(
                condition=models.Q(("status", "open")), fields=["invitee"], name="open_invites_to"
            ),
        ),
        migrations.AddIndex(
            model_name="invite",
            index=models.Index(fields=["inviter", "created_at"], name="invites_from"),
        ),
        migrations.AddConstraint(
            model_name="invite",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "open")),
                fields=("inviter", "invitee"),
                name="one_open_invite_a_pair",
            ),
        ),
        migrations.AddConstraint(
            model_name="dailypuzzle",
            constraint=models.UniqueConstraint(fields=("kind", "day"), name="one_puzzle_a_day"),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["pool", "value", "games"], name="leaders_of_a_pool"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                fields=("user", "kind", "pool"), name="one_rating_a_pool"
            ),
        ),
        migrations.AddField(
            model_name="refund",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="refunds",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=["user", "started_at", "game", "outcome", "number", "live", "name"],
                name="games_of_a_person",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_player_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("live", True)), fields=("user",), name="one_live_game_a_person"
            ),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(
                condition=models.Q(("resolved_at", None)), fields=["id"], name="open_reports"
            ),
        ),
        migrations.AddConstraint(
            model_name="signature",
            constraint=models.UniqueConstraint(
                fields=("game", "seat", "n"), name="one_signature_an_event"
            ),
        ),
        migrations.AddConstraint(
            model_name="spenttip",
            constraint=models.UniqueConstraint(fields=("user", "tip"), name="one_match_a_chain"),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(fields=("user", "kind"), name="one_tally_a_kind"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["state", "created_at"], name="tournaments_in_a_state"),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("tournament", "user"), name="one_entry_a_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_entrant_a_number"
            ),
        ),
        migrations.AddIndex(
            model_name="board",
            index=models.Index(
                condition=models.Q(("bye", ""), ("result", "")),
                fields=["tournament"],
                name="pending_boards",
            ),
        ),
        migrations.AddConstraint(
            model_name="board",
            constraint=models.UniqueConstraint(
                fields=("tournament", "round", "number"), name="one_pairing_a_board"
            ),
        ),
        migrations.AddConstraint(
            model_name="traininganswer",
            constraint=models.UniqueConstraint(fields=("user", "puzzle"), name="one_rated_answer"),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("state", "waiting")),
                fields=["asked_at"],
                name="waiting_reviews",
            ),
        ),
    ]
