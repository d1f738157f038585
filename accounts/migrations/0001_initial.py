import uuid

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models.user


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "That name is taken."},
                        help_text="Up to 32 letters, digits and . _ - + @, with no spaces.",
                        max_length=32,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^(?!\\.+\\Z)[\\w.@+-]{1,32}\\Z",
                                "A name is 1 to 32 letters, digits and . _ - + @, with no spaces.",
                            )
                        ],
                        verbose_name="username",
                    ),
                ),
                ("name", models.CharField(editable=False, max_length=32, verbose_name="name")),
                ("name_key", models.TextField(blank=True, editable=False, null=True, unique=True)),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="e-mail address"),
                ),
                (
                    "is_guest",
                    models.BooleanField(default=False, editable=False, verbose_name="guest"),
                ),
                ("display_only", models.BooleanField(default=False, editable=False)),
                (
                    "is_deleted",
                    models.BooleanField(default=False, editable=False, verbose_name="deleted"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False, help_text="May sign in to this admin.", verbose_name="staff"
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="allowed in")),
                ("banned_until", models.DateTimeField(blank=True, editable=False, null=True)),
                ("ban_reason", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "is_muted",
                    models.BooleanField(default=False, editable=False, verbose_name="muted"),
                ),
                ("muted_until", models.DateTimeField(blank=True, editable=False, null=True)),
                ("mute_reason", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="joined"
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "permissions": [("moderate_user", "Can kick, warn, mute and ban")],
            },
            managers=[
                ("objects", accounts.models.user.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=300, verbose_name="text")),
                ("until", models.DateTimeField(verbose_name="shown until")),
            ],
            options={
                "verbose_name": "announcement",
                "verbose_name_plural": "announcements",
                "default_permissions": ["add", "delete", "view"],
            },
        ),
        migrations.CreateModel(
            name="Budget",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("full_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="FirstAdminLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Erasure",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("has_sessions", models.BooleanField(default=True)),
            ],
        ),
        migrations.CreateModel(
            name="LastAddress",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("seen_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="AddressBan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("until", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="since")),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocked_by",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "blocker",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "block",
                "verbose_name_plural": "blocks",
            },
        ),
        migrations.CreateModel(
            name="Classroom",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "open_to_site",
                    models.BooleanField(
                        default=False,
                        help_text="Anyone may see and play these pupils, not only their class and staff.",
                        verbose_name="open to the whole site",
                    ),
                ),
                (
                    "chat",
                    models.BooleanField(
                        default=False,
                        help_text="These pupils may chat with the people they may play.",
                        verbose_name="allow chat",
                    ),
                ),
                (
                    "teachers",
                    models.ManyToManyField(
                        blank=True,
                        limit_choices_to={"is_guest": False, "pupil": None},
                        related_name="classes_taught",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="teachers",
                    ),
                ),
            ],
            options={
                "verbose_name": "class",
                "verbose_name_plural": "classes",
            },
        ),
        migrations.CreateModel(
            name="Deed",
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
                ("by_name", models.CharField(blank=True, max_length=64, verbose_name="by")),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("kick", "Kicked"),
                            ("warn", "Warned"),
                            ("mute", "Muted"),
                            ("ban", "Banned"),
                            ("lift_mute", "Mute lifted"),
                            ("lift_ban", "Ban lifted"),
                            ("end_game", "Game ended"),
                            ("refund", "Ratings refunded"),
                            ("announce", "Announced"),
                            ("resolve", "Report resolved"),
                            ("add", "Added"),
                            ("change", "Changed"),
                            ("delete", "Deleted"),
                        ],
                        max_length=12,
                        verbose_name="action",
                    ),
                ),
                ("detail", models.TextField(blank=True, verbose_name="details")),
                (
                    "person",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "log entries",
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Key",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pub", models.CharField(max_length=64, unique=True)),
                ("private", models.TextField(blank=True, editable=False)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="key",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("sign_in", "Sign In"),
                            ("reset", "Reset"),
                            ("register", "Register"),
                            ("address", "Address"),
                            ("address_left", "Address Left"),
                            ("subscribe", "Subscribe"),
                            ("daily", "Daily"),
                        ],
                        max_length=16,
                    ),
                ),
                ("email", models.EmailField(max_length=254)),
                ("details", models.JSONField(blank=True, default=dict)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("attempts", models.PositiveIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="letters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("sign_in", "Sign In"),
                            ("reset", "Reset"),
                            ("register", "Register"),
                            ("address", "Address"),
                            ("address_left", "Address Left"),
                            ("subscribe", "Subscribe"),
                            ("daily", "Daily"),
                        ],
                        max_length=16,
                    ),
                ),
                ("email", models.EmailField(max_length=254)),
                ("details", models.JSONField(blank=True, default=dict)),
                ("asked_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("warning", "warning"),
                            ("muted", "muted"),
                            ("lifted", "lifted"),
                            ("refund", "refund"),
                        ],
                        max_length=8,
                    ),
                ),
                ("text", models.TextField()),
                ("heard", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "note from the moderators",
                "verbose_name_plural": "notes from the moderators",
            },
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "site_name",
                    models.CharField(default="chesssite", max_length=40, verbose_name="site name"),
                ),
                (
                    "registration",
                    models.CharField(
                        choices=[
                            ("open", "open to anyone"),
                            ("code", "by invite code"),
                            ("closed", "closed"),
                        ],
                        default="open",
                        help_text="Admins and teachers can make accounts even while it is closed.",
                        max_length=6,
                        verbose_name="registration",
                    ),
                ),
                (
                    "invite_code",
                    models.CharField(
                        blank=True,
                        help_text="What people type to sign up, when registration is by invite code.",
                        max_length=64,
                        verbose_name="invite code",
                    ),
                ),
                (
                    "guests",
                    models.BooleanField(
                        default=True,
                        help_text="People may play without an account.",
                        verbose_name="allow guests",
                    ),
                ),
                (
                    "chat",
                    models.BooleanField(
                        default=True,
                        help_text="Pupils have it only if their class does too.",
                        verbose_name="allow chat",
                    ),
                ),
                (
                    "members_only",
                    models.BooleanField(
                        default=False,
                        help_text="Only people with an account see players and games. This keeps guests out.",
                        verbose_name="members only",
                    ),
                ),
                ("changed_at", models.DateTimeField(auto_now=True, null=True)),
            ],
            options={
                "verbose_name": "site policy",
                "verbose_name_plural": "site policy",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_policy")
                ],
            },
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("email", models.EmailField(max_length=254, verbose_name="e-mail address")),
                (
                    "state",
                    models.CharField(
                        choices=[("pending", "waiting for confirmation"), ("active", "active")],
                        default="pending",
                        max_length=7,
                    ),
                ),
                ("daily", models.BooleanField(default=True)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("confirmed_at", models.DateTimeField(blank=True, null=True)),
                ("mailed_on", models.DateField(blank=True, null=True)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscription",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "subscription",
                "verbose_name_plural": "subscriptions",
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(max_length=60, verbose_name="label")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                (
                    "last_used_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="last used"),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
                "verbose_name_plural": "API tokens",
            },
        ),
        migrations.CreateModel(
            name="Pupil",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pupil",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("real_name", models.CharField(max_length=120, verbose_name="real name")),
                ("listed_as", models.CharField(blank=True, editable=False, max_length=120)),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pupils",
                        to="accounts.classroom",
                        verbose_name="class",
                    ),
                ),
                (
                    "former_classes",
                    models.ManyToManyField(
                        editable=False, related_name="former_pupils", to="accounts.classroom"
                    ),
                ),
            ],
            options={
                "verbose_name": "pupil",
                "verbose_name_plural": "pupils",
            },
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("banned_until__isnull", False)),
                fields=["banned_until"],
                name="banned_until",
            ),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("muted_until__isnull", False)),
                fields=["muted_until"],
                name="muted_until",
            ),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("display_only", True)), fields=["id"], name="free_names"
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(
                fields=("blocker", "blocked"), name="one_block_a_pair"
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.CheckConstraint(
                condition=models.Q(("blocker", models.F("blocked")), _negated=True),
                name="no_blocking_oneself",
            ),
        ),
        migrations.AddConstraint(
            model_name="classroom",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="one_class_a_name",
                violation_error_message="Another class has that name.",
            ),
        ),
    ]
