"""Deleting an account, downloading one's data, and clearing away idle guests."""

import json
from datetime import timedelta
from io import BytesIO, StringIO
from zipfile import ZipFile

import chess.pgn
import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import SESSION_KEY, get_user
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import address_bans, joining, keys, moderation
from accounts.mail import outbox, subscriptions
from accounts.models import (
    Block,
    Classroom,
    Deed,
    Erasure,
    Key,
    LastAddress,
    Pupil,
    Subscription,
    Token,
    User,
)
from accounts.models.mail import Purpose
from games.archive import importing, own_data
from games.live import arbiter, erasing, idle_guests, records
from games.models import Bank, ChatLine, Game, Heartbeat, Presence, Rating, Seat
from games.models.moderation import Report
from games.models.review import Review
from games.puzzles import banks, daily, training
from games.rules.chess.actions import Leave
from games.tournaments import rounds
from tests.accounts.visiting import confirm
from tests.games.tournaments.events import make_event
from tests.mail.test_outbox import HERE, together
from tests.support.cast import FOOLS_MATE, make_admin, make_game, make_user
from tests.support.client import PASSWORD
from tests.support.puzzles import BACK_RANK, set_daily

CONFIRMED = {"confirm": "delete my account", "password": PASSWORD}

# A new foreign key to User belongs in one of these, once someone has thought about it.
GONE = {
    *("accounts.AddressBan.user", "accounts.Block.blocked", "accounts.Block.blocker"),
    *("accounts.Classroom_teachers.user", "accounts.Erasure.user", "accounts.Key.user"),
    *("accounts.LastAddress.user", "accounts.Letter.user", "accounts.Link.user"),
    *("accounts.Note.user", "accounts.Pupil.user", "accounts.Subscription.user"),
    *("accounts.Token.user", "accounts.User_groups.user", "accounts.User_user_permissions.user"),
    *("games.ChatLine.user", "games.Game.imported_by", "games.Invite.invitee"),
    *("games.Invite.inviter", "games.Presence.user", "games.Rating.user", "games.Report.about"),
    *("games.Report.reporter", "games.Review.asked_by", "games.SpentTip.user", "games.Tally.user"),
    *("games.DailyAnswer.user", "games.Solver.user", "games.TrainingAnswer.user"),
    *("games.Entrant.user", "games.Ruling.by", "games.Tournament.organiser"),
}
KEPT = {"accounts.Deed.person", "admin.LogEntry.user", "games.Refund.user", "games.Seat.user"}


def label(relation):
    return f"{relation.related_model._meta.label}.{relation.field.name}"


def pointing_at(user):
    return {
        label(each)
        for each in erasing.relations()
        if each.related_model._base_manager.filter(**{each.field.name: user.pk}).exists()
    }


def whole_database():
    models = apps.get_models(include_auto_created=True)
    return repr([list(model._base_manager.values()) for model in models]).lower()


@pytest.fixture
def bob(db):
    return make_user("Bob")


@pytest.fixture
def zelda(bob, client, deliver):
    """She has left every trace, and each one that is hers to have says "zelda"."""
    zelda = make_user("Zelda", email="zelda@example.org")
    client.force_login(zelda)
    game = make_game(zelda, bob, *FOOLS_MATE, rated=True)
    make_game(bob, zelda, *FOOLS_MATE, rated=True)
    list(importing.store(list(importing.read('[White "Zelda"] 1. d4 d5 1-0', by=zelda))))
    for user, text in ((zelda, "I am Zelda"), (bob, "good game")):
        ChatLine.objects.create(game=game, room="players", user=user, text=text)
    Review.objects.create(game=game, asked_by=zelda)
    set_daily("chess", BACK_RANK)
    daily.answer(zelda.pk, "chess", None, ["h2h3"])
    banks.add(Bank.TRAINING, [("mate", BACK_RANK)])
    training.answer(zelda.pk, "mate", ["h2h3"])
    Token.issue(zelda, "Zelda's bot")
    keys.for_browser(zelda)
    subscriptions.subscribe(zelda, "zelda+daily@example.org", HERE)
    deliver()
    outbox.ask(Purpose.ADDRESS, "zelda@example.com", HERE, zelda)
    outbox.ask(Purpose.RESET, zelda.email, HERE, None)
    Block.objects.bulk_create(
        [Block(blocker=zelda, blocked=bob), Block(blocker=bob, blocked=zelda)]
    )
    Report.objects.create(reporter=zelda, about=bob, category="abuse", text="Rude to Zelda")
    Report.objects.create(reporter=bob, about=zelda, category="abuse", text="Zelda: Bob's secret")
    moderation.warn(zelda, by=bob, reason="Be kind, Zelda")
    moderation.warn(bob, by=zelda, reason="You too")
    Deed.log(bob, Deed.Action.RESOLVE, zelda, "Bob's secret is true")
    address_bans.remember({zelda.pk: HERE})
    address_bans.ban(zelda)
    LogEntry.objects.log_actions(bob.pk, [zelda], CHANGE, "Renamed Zelda")
    LogEntry.objects.log_actions(zelda.pk, [bob], CHANGE)
    zelda.groups.add(Group.objects.create(name="Arbiters"))
    zelda.user_permissions.add(Permission.objects.first())
    Classroom.objects.create(name="5a").teachers.add(zelda)
    event = make_event(zelda, bob, by=zelda, audience="link", system="round_robin")
    rounds.start_round(event, by=zelda)
    return zelda


def test_every_relation_to_a_person_has_been_thought_about():
    everything = {label(each) for each in erasing.relations()}
    assert everything == GONE | KEPT
    assert everything == set(own_data.TABLES) | set(own_data.LEFT_OUT)


def test_people_erased_together_lose_their_sessions_in_one_reading(db):
    *leavers, stayer = people = [make_user(name) for name in ("Ann", "Cy", "Di", "Ed")]
    for user in people * 2:
        Client().force_login(user)
    with CaptureQueriesContext(connection) as queries:
        erasing.erase(*leavers)
    assert sum(each["sql"].endswith('FROM "django_session"') for each in queries) == 1
    owners = [each.get_decoded()[SESSION_KEY] for each in Session.objects.all()]
    assert owners == [str(stayer.pk)] * 2
    assert list(User.objects.all()) == [stayer]


def test_deleting_leaves_no_trace_of_the_person_and_the_opponent_s_games_whole(zelda, bob, client):
    games = list(Game.objects.filter(seats__user=bob))
    before = [records.load(game.pk).state.ending for game in games]
    rating = Rating.objects.get(user=bob).value
    elsewhere = Client()
    elsewhere.force_login(zelda)

    assert client.post("/accounts/delete/", CONFIRMED)["Location"] == "/accounts/deleted/"

    assert "zelda" not in whole_database()
    assert zelda.password.lower() not in whole_database()
    assert pointing_at(zelda) == KEPT - {"games.Refund.user"}
    assert not Session.objects.exists()
    assert get_user(elsewhere).is_anonymous
    assert [records.load(game.pk).state.ending for game in games] == before
    assert Rating.objects.get(user=bob).value == rating
    assert list(ChatLine.objects.values_list("text", flat=True)) == ["good game"]
    with pytest.raises(ValidationError, match="from this network"):
        address_bans.check(HERE)
    for page in (f"/games/{games[0].pk}", f"/games/{games[0].pk}.pgn", "/games/", "/players/Bob"):
        assert "Deleted player" in client.get(page).text
    assert client.get("/players/Zelda").status_code == 404
    assert not make_user("zelda").seats.exists()


def test_their_name_leaves_what_was_said_at_their_games_and_no_other(db):
    zoe, bob, cy = map(make_user, ("Zoë", "Bob", "Cy"))
    played, again = (make_game(zoe, bob, *FOOLS_MATE) for _game in range(2))
    watched, other = (make_game(bob, cy, *FOOLS_MATE) for _game in range(2))
    said = [(played, bob, "Thanks ZOË! Zoë's Zoëtrope"), (watched, zoe, "Hi"), (again, cy, "Hi")]
    for game, user, text in [*said, (watched, cy, "Hi zoë"), (other, cy, "Zoë is my cat")]:
        ChatLine.objects.create(game=game, room="spectators", user=user, text=text)
    left = []
    for leave in (Leave(0, "I live next door"), Leave(1, "Bye, Zoë")):
        left.append(make_game(zoe, bob, "e2e4", "e7e5"))
        arbiter.act(left[-1].pk, leave)

    erasing.erase(zoe)

    texts = ChatLine.objects.order_by("pk").values_list("text", flat=True)
    assert list(texts) == ["Thanks …! …'s Zoëtrope", "Hi", "Hi …", "Zoë is my cat"]
    endings = [list(records.replay(game.pk))[-1].events for game in left]
    assert [(gone.farewell, end.winner) for gone, end in endings] == [(None, 1), ("Bye, …", 0)]


@pytest.mark.parametrize("slip", [{"confirm": "yes"}, {"password": "wrong"}, {"password": ""}])
def test_deleting_needs_the_words_and_the_password(bob, client, slip):
    client.force_login(bob)
    assert "errorlist" in client.post("/accounts/delete/", CONFIRMED | slip).text
    assert get_user(client) == bob


def test_a_guest_with_no_games_leaves_no_row(db, client):
    client.post("/accounts/guest/", {"name": "Gus"})
    assert "Delete account" in client.get("/accounts/").text
    client.post("/accounts/delete/", {"confirm": "Delete my account"})
    assert not User.objects.exists()


def test_a_live_game_is_lost(ann, bob):
    game = make_game(ann, bob, "e2e4", "e7e5", rated=True)
    erasing.erase(ann)
    assert list(game.seats.order_by("number").values_list("outcome", flat=True)) == ["lost", "won"]
    assert [(each.user, each.value > 1500) for each in Rating.objects.all()] == [(bob, True)]


def test_tidying_finishes_what_a_crash_cut_short(zelda, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(erasing, "_detach", lambda *_arguments: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            erasing.erase(zelda)
    assert not User.objects.named("Zelda").exists()
    erasing.finish_erasures()
    assert "zelda" not in whole_database()
    assert not Erasure.objects.exists()


def test_an_admin_who_is_refused_at_the_last_moment_keeps_their_name_in_chat(bob):
    admin = make_admin("Ada")
    game = make_game(admin, bob, *FOOLS_MATE)
    ChatLine.objects.create(game=game, room="players", user=bob, text="Thanks, Ada")
    with pytest.raises(ValidationError, match="only admin"):
        erasing.erase(admin)  # as if the other had gone since `erase_own` looked
    assert ChatLine.objects.get().text == "Thanks, Ada"


def test_the_last_admin_stays_even_if_two_leave_at_once(transactional_db, client):
    admins = [make_admin("one"), make_admin("two")]
    outcomes = together([lambda admin=admin: erasing.erase_own(admin) for admin in admins])
    assert outcomes.count(None) == 1
    client.force_login(User.objects.get(is_superuser=True))
    assert client.get("/accounts/delete/").status_code == 403
    assert "only admin" in client.post("/accounts/delete/", CONFIRMED).text


def test_a_pupil_is_deleted_by_staff_only(pupil, bob, client):
    LogEntry.objects.log_actions(bob.pk, [pupil.pupil], CHANGE)
    make_game(pupil, "easy", *FOOLS_MATE)
    client.force_login(pupil)
    assert "Ask your teacher" in client.post("/accounts/delete/", CONFIRMED).text
    erasing.erase(pupil)
    assert not Pupil.objects.exists()
    assert "otter" not in whole_database()


def test_deleting_is_no_way_out_of_a_ban(ann):
    pub = bytes(keys.for_browser(ann).verify_key).hex()
    moderation.ban(User.objects.get(), reason="Spam", length=timedelta(days=1))
    with pytest.raises(ValidationError, match="banned"):
        erasing.erase_own(ann)
    erasing.erase(ann)
    assert Key.objects.get().private == ""
    with pytest.raises(ValidationError, match="banned"):
        confirm(keys.by_key(pub, "Ann again", HERE, None))


def download(client):
    async def read(response):
        return b"".join([piece async for piece in response.streaming_content])

    response = client.get("/accounts/download/")
    assert "no-store" in response["Cache-Control"]
    return unzip(async_to_sync(read)(response))


def unzip(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_the_download_has_her_own_data_and_no_secret(transactional_db, zelda, client, monkeypatch):
    monkeypatch.setattr(own_data, "ROWS_A_PIECE", 1)
    files = download(client)
    data = {name: json.loads(text) for name, text in files.items() if name.endswith(".json")}
    assert data["profile.json"]["email"] == "zelda@example.org"
    assert [line["text"] for line in data["chat.json"]] == ["I am Zelda"]
    assert [each["outcome"] for each in data["games.json"]] == ["lost", "won"]
    assert [each["blocked_name"] for each in data["blocks.json"]] == ["Bob"]
    assert {name for name, rows in data.items() if not rows} == {"pupil.json", "refunds.json"}
    pgn = StringIO(files["chess.pgn"])
    games = list(iter(lambda: chess.pgn.read_game(pgn), None))
    assert [game.end().board().is_checkmate() for game in games] == [True, True]
    assert "1. d4 d5" in files["imported.pgn"]
    secrets = [zelda.password, zelda.key.private, zelda.tokens.get().digest, "Bob's secret"]
    assert [secret for secret in secrets if secret in "".join(files.values())] == []


@pytest.mark.parametrize("page", ["/accounts/", "/accounts/download/", "/accounts/delete/"])
def test_visitors_are_sent_to_sign_in(db, client, page):
    assert client.get(page)["Location"].startswith("/accounts/login/")


def test_only_guests_who_never_played_and_have_gone_are_cleared_away(ann, monkeypatch):
    names = ["played", "online", "banned", "muted", "subscribed", "reported", "back", "new"]
    guests = {name: joining.create_guest(name, HERE) for name in [*names, "idle1", "idle2"]}
    now = timezone.now()
    User.objects.exclude(name="new").update(date_joined=now - timedelta(days=8))
    make_game(guests["played"], ann, *FOOLS_MATE)
    worker = Heartbeat.objects.create(id=1, at_ms=0)
    Presence.objects.create(worker=worker, visit=1, user=guests["online"])
    moderation.ban(guests["banned"])
    moderation.mute(guests["muted"])
    Subscription.objects.create(user=guests["subscribed"], email="g@example.org", state="active")
    Report.objects.create(reporter=ann, about=guests["reported"], category="name")
    for name, days in (("back", 1), ("idle1", 8)):
        Token.issue(guests[name], "guest")
        guests[name].tokens.update(last_used_at=now - timedelta(days=days))
    make_user("account", date_joined=now - timedelta(days=900))

    monkeypatch.setattr(idle_guests, "AT_ONCE", 1)
    assert [idle_guests.clear_some() for _n in range(3)] == [1, 1, 0]
    assert set(User.objects.values_list("name", flat=True)) == {*names, "Ann", "account"}
    assert Seat.objects.count() == 2


async def test_the_worker_clears_an_idle_guest_and_leaves_one_who_is_online(site):
    here = await site.gammon_player()

    def a_month_passes():
        joining.create_guest("gone", HERE)
        User.objects.update(date_joined=timezone.now() - timedelta(days=30))
        LastAddress.objects.all().delete()

    await site.database(a_month_passes)
    await site.worker._tidy()
    await site.worker.poll_news()
    assert await site.database(lambda: [user.name for user in User.objects.all()]) == [here.name]
    assert await here.drain() == []
