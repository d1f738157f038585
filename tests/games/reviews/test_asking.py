"""Who may ask for a review, how often, and what they are told."""

from django.test import Client

from accounts.models import User
from games.live import erasing
from games.models import Review
from games.reviews import asking, queue
from tests.games.archive.files import BIG_NIGHT, imported
from tests.games.reviews.reviewing import finished
from tests.support.cast import make_game

SCHOOL, HOME = "192.0.2.1", "192.0.2.2"


def guest(name):
    return User.objects.create_user(name, is_guest=True)


def game_of(user):
    return finished(user, "easy", "e2e4 e7e5")


def ask(user, game, address=SCHOOL):
    client = Client(REMOTE_ADDR=address)
    if user:
        client.force_login(user)
    response = client.post(f"/games/{game.pk}/review")
    assert (response.status_code == 403) == (response.json()["state"] == "refused")
    return response.json().get("message")


def test_a_review_is_followed_from_the_queue_to_its_report(client, ann):
    first, game = game_of(ann), game_of(ann)
    path = f"/games/{game.pk}/review"
    assert client.get(path).json() == {"state": "none"}
    assert ask(ann, first) == "Waiting for the engine…"
    Review.objects.update(asked_at="2020-01-01T00:00Z")
    assert ask(ann, game) == "Waiting: number 2 in the queue."

    review = queue.claim(game.pk)
    queue.renew(review, examined=1, total=3, text='[["e2e4", 30]]')
    progress = {"state": "waiting", "message": "Reviewing…", "examined": 1, "total": 3}
    assert client.get(path).json() == progress
    queue.release(review, state="done", text='{"depth": 3}')
    assert client.get(path).json() == {"state": "done", "report": {"depth": 3}}


def test_a_game_in_progress_is_never_served_and_nor_are_its_players(client, ann):
    over, [copy] = game_of(ann), imported(BIG_NIGHT, by=ann)
    live = make_game(ann, "easy", "e2e4")
    assert "once it is over" in ask(User.objects.create_user("Cy"), live)
    assert client.get(f"/games/{live.pk}/review").status_code == 404
    for game in (over, copy):
        assert "Finish the game that you are playing" in ask(ann, game)
    assert not Review.objects.exists()


def test_strangers_guests_and_sites_with_no_engine_are_told_why_not(ann, use_engines):
    game = game_of(ann)
    assert "Sign in" in ask(None, game)
    assert "own games only" in ask(guest("Gus"), game)
    use_engines()
    assert "no engine" in ask(ann, game)
    assert not Review.objects.exists()


def test_a_person_has_few_waiting_and_a_budget_that_refusals_and_repeats_leave_alone(
    ann, monkeypatch
):
    monkeypatch.setattr(asking, "BURST", 4)
    games = [game_of(ann) for _n in range(5)]
    for game in games[:3] * 2:
        assert "Waiting" in ask(ann, game)
    assert "3 reviews waiting" in ask(ann, games[3])
    Review.objects.update(state="done")
    assert "Waiting" in ask(ann, games[3])
    assert ask(ann, games[4], HOME) == "That is many reviews. Ask again in 15 min."
    assert "Waiting" in ask(User.objects.create_user("Bob"), games[4])


def test_new_guests_at_one_address_share_a_budget(db, monkeypatch):
    monkeypatch.setattr(asking, "BURST", 2)
    guests = [guest(f"Gus{n}") for n in range(3)]
    answers = [ask(each, game_of(each)) for each in guests]
    assert ["many reviews" in answer for answer in answers] == [False, False, True]
    assert "Waiting" in ask(guests[2], game_of(guests[2]), HOME)


def test_a_review_that_failed_says_so_and_can_be_asked_for_again(client, ann):
    game = game_of(ann)
    Review.objects.create(game=game, state="failed", hitch="engine", failures=4)
    assert "failed 4 times" in client.get(f"/games/{game.pk}/review").json()["message"]
    assert "Waiting" in ask(ann, game)
    assert Review.objects.get().failures == 0


def test_a_review_outlives_whoever_asked(ann):
    ask(ann, game_of(ann))
    erasing.erase(ann)
    assert Review.objects.get().asked_by is None
