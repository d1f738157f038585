"""Run in a site's shell, to fill it or to show it, by another road than a backup takes."""

import json

from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts.models import User
from games.models import ChatLine, Game, Tournament
from games.rules.chess.terms import TimeControl
from tests.support.cast import FOOLS_MATE, make_game, make_user

AWKWARD = 'a\ttab\nand \\N "quotes" \\ ♞ \U0001f600 \u2028'


def fill():
    make_user("gone").delete()  # so that ids do not start at 1
    anna, boris = make_user("anna"), make_user("borís", ban_reason=AWKWARD)
    game = make_game(anna, boris, *FOOLS_MATE, rated=True, clock=TimeControl(300, 0))
    Game.objects.update(tags={"Event": AWKWARD})
    ChatLine.objects.create(game=game, room="players", user=anna, text=AWKWARD)
    event = Tournament.objects.create(name=AWKWARD, organiser=anna, state="running", round=1)
    white = event.entrants.create(user=anna, number=1, byes={"2": "half"})
    black = event.entrants.create(name=AWKWARD, number=2)
    board = event.boards.create(round=1, number=1, white=white, black=black, over_the_board=True)
    event.rulings.create(by=anna, action="replay", board=board, before="1-0")
    # As on a site that gained this permission in an upgrade.
    permission = Permission.objects.get(codename="change_user")
    permission.delete()
    permission.save()
    group = Group.objects.create(name="Arbiters")
    group.permissions.add(permission)
    anna.groups.add(group)


def show():
    models = MigrationLoader(connection).project_state().apps.get_models(include_auto_created=True)
    found = {model._meta.label: list(model.objects.order_by("pk").values()) for model in models}
    found["may"] = sorted(User.objects.get(username="anna").get_all_permissions())
    if apps.is_installed("tests.chesssite.later"):
        trophies = MigrationLoader(connection).project_state().apps.get_model("later", "Trophy")
        found["without notes"] = trophies.objects.filter(notes__isnull=True).count()
    print(json.dumps(found, default=_text))  # noqa: T201


def _text(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)
