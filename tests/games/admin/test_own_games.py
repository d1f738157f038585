"""A moderator's powers stop at their own games."""

import pytest

from accounts.models import Deed, User
from games.live import arbiter
from games.models import ChatLine, Refund, Report
from games.rules.game import Adjudicate, Refusal
from games.tournaments import results
from tests.games.admin.forms import CHAT, GAMES, REPORTS, USERS, action
from tests.games.tournaments.events import make_event, make_organiser
from tests.support.cast import FOOLS_MATE, make_admin, make_game

person = User.objects.create_user


def test_their_own_losses_are_left_for_an_admin_to_refund(client, mod):
    cheat, ann = person("cheat"), person("Ann")
    for victim in (mod, ann):
        make_game(victim, cheat, *FOOLS_MATE, rated=True)
    page = client.post(USERS, action("refund", cheat.pk), follow=True)
    assert [refund.user for refund in Refund.objects.all()] == [ann]
    assert "Only an admin can refund your own games." in page.text

    client.force_login(make_admin())
    client.post(USERS, action("refund", cheat.pk))
    assert {refund.user for refund in Refund.objects.all()} == {ann, mod}


@pytest.mark.parametrize("sanction", ["kick", "ban"])
def test_they_cannot_win_by_disconnecting_their_opponent(client, mod, sanction):
    ann = person("Ann")
    game = make_game(mod, ann, "e2e4", "e7e5", rated=True)
    page = client.post(USERS, action(sanction, ann.pk), follow=True)
    assert "while you are playing them" in page.text
    assert not Deed.objects.exists()

    client.post(USERS, action("mute", ann.pk))  # which changes no result
    arbiter.act(game.pk, Adjudicate(None))
    client.post(USERS, action(sanction, ann.pk))
    assert {deed.action for deed in Deed.objects.all()} == {"mute", sanction}


def test_they_cannot_read_their_spectators_until_the_game_is_over(client, mod):
    ann, bob = person("Ann"), person("Bob")
    game = make_game(mod, ann, "e2e4", "e7e5")
    line = ChatLine.objects.create(game=game, room="spectators", user=bob, text="Qh5 wins")
    report = Report.objects.create(reporter=ann, about=bob, category="other")
    pages = [CHAT, f"{CHAT}{line.pk}/change/", f"{GAMES}{game.pk}/change/"]
    pages.append(f"{REPORTS}{report.pk}/change/")
    assert not any("Qh5 wins" in client.get(page).text for page in pages)
    arbiter.act(game.pk, Adjudicate(None))
    assert all("Qh5 wins" in client.get(page).text for page in pages)


def test_an_arbiter_cannot_end_their_own_rated_game(db):
    organiser, ann = make_organiser(), person("Ann")
    event = make_event(organiser, ann, by=organiser, rated=True)
    white, black = event.entrants.all()
    game = make_game(organiser, ann, "e2e4", "e7e5", rated=True)
    board = event.boards.create(round=1, number=1, white=white, black=black, game=game)
    with pytest.raises(Refusal, match="your own rated game"):
        results.set_result(board, "1-0", by=organiser)
    game.refresh_from_db()
    assert game.ended_at is None
