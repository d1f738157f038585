"""Tournaments in the test database, made through the actions."""

from django.apps import apps
from django.contrib.auth.models import Group

from accounts.models import User
from games.models import Board, Entrant, Ruling, Tournament
from games.tournaments import entries, organising, results, rights
from tests.support.school import make_member

CLOCK = {"clock": {"initial_s": 300, "increment_s": 0}}


def make_organiser():
    rights.make_group(apps=apps)
    user = make_member("organiser")
    user.groups.add(Group.objects.get(name=rights.GROUP))
    return User.objects.get(pk=user.pk)


def make_event(*users, names=0, by=None, **fields):
    """Entrants are seeded in the order given: accounts, then `names` people with none."""
    by = by or make_organiser()
    event = organising.create(Tournament(**{"name": "Club night", "terms": CLOCK} | fields), by=by)
    for place, user in enumerate(users):
        Entrant.objects.filter(pk=entries.join(event, user).pk).update(rating=3000 - place)
    for place in range(names):
        entries.add_name(event, f"Visitor {place + 1}", rating=2000 - place, by=by)
    return event


def fresh(event):
    return Tournament.objects.get(pk=event.pk)


def games_of(event, round_=None):
    """The boards of a round, or of the latest, without the byes."""
    boards = event.boards.filter(round=round_ or fresh(event).round, black__isnull=False)
    return list(boards.select_related("white__user", "black__user", "game").order_by("number"))


def finish_round(event, result="1-0"):
    for board in games_of(event):
        if not board.result:
            results.set_result(board, result, by=event.organiser)


def everything():
    """To show that a refusal has changed nothing."""
    models = (Tournament, Entrant, Board, Ruling)
    return [list(model.objects.order_by("pk").values()) for model in models]
