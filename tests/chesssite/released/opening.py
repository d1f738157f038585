"""Run in a restored site's shell: opens all that it holds, as its admin and its players would."""

import json

from django.apps import apps
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from accounts import keys
from accounts.models import Token, User
from accounts.secrets import digest
from games.live import records
from games.models import Game, SealedRecord, Tournament
from games.rules.backgammon import signing, verifier
from games.rules.chess.actions import Play
from tests.support.client import PASSWORD


def show(served_path):
    served = json.loads(served_path.read_text(encoding="utf-8"))
    browser = Client(headers={"host": "localhost"})
    browser.force_login(User.objects.get(username="admin"))
    for path in _pages():
        assert browser.get(path).status_code == 200, path
    for sealed in SealedRecord.objects.all():
        verifier.verify(verifier.read(sealed.text.encode()), served["server_key"])

    one = Token.objects.get(digest=digest(served["token"])).user
    assert one.check_password(PASSWORD)
    assert one.key.pub == signing.public_key(keys.for_browser(one))
    live = records.load(Game.objects.get(ended_at=None).pk)
    state = live.decide(Play(0, "d1h5"), live.state.turn_began_ms).record.state
    found = {
        "files": {path: browser.get(path).text for path in served["files"]},
        "rows": {model._meta.db_table: model._base_manager.count() for model in _models()},
        "live": [moved.san for moved in state.moves],
    }
    print(json.dumps(found))  # noqa: T201


def _models():
    return apps.get_models(include_auto_created=True)


def _pages():
    yield from ("/games/", "/leaderboard/", "/players/one", "/players/pupil1")
    for each in (*Game.objects.all(), *Tournament.objects.all()):
        yield each.get_absolute_url()
    for game_id in SealedRecord.objects.values_list("game", flat=True):
        yield reverse("match_mat", args=[game_id])
    for model in filter(admin.site.is_registered, _models()):
        if model._meta.model_name != "policy":  # whose list leads to its one row
            yield reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    for game in Game.objects.all():
        yield reverse("admin:games_game_change", args=[game.pk])  # which words every event
