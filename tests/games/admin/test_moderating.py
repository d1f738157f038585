"""A moderator's work, and what the people concerned see of it on pages."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from accounts import address_bans, identity, joining, moderation
from accounts.models import AddressBan, Announcement, Deed, LastAddress, Policy, Token, User
from games.live.erasing import erase
from games.models import ChatLine, Game, Report
from tests.accounts.visiting import confirm
from tests.games.admin.forms import ANNOUNCEMENTS, GAMES, LOG, REPORTS, USERS, action
from tests.games.admin.test_pages import put_online
from tests.support.cast import FOOLS_MATE, make_game, make_user
from tests.support.client import PASSWORD

pytestmark = pytest.mark.usefixtures("mod")

HOME, ELSEWHERE = "2001:db8:1:1::7", "2001:db8:1:2::7"

person = User.objects.create_user


def browser(user=None, address=HOME):
    client = Client(REMOTE_ADDR=address)
    if user:
        client.force_login(user)
    return client


@pytest.fixture
def later(monkeypatch):
    def move_on(**time):
        now = timezone.now() + timedelta(**time)
        monkeypatch.setattr(timezone, "now", lambda: now)

    return move_on


def test_the_front_page_offers_what_can_be_done_and_comes_back_to_itself(client, mod):
    ann, bob = person("Ann"), person("Bob")
    for user in (ann, mod):
        put_online(user)
    make_game(ann, bob)
    make_game(person("Cat"), person("Dan"), *FOOLS_MATE)
    Report.objects.create(reporter=ann, about=bob, category="cheating")
    page = client.get("/admin/").text
    for text in ("Online (2)", "Live games (1)", "Ann against Bob", "Bob: Cheating", "Mute: Ann"):
        assert text in page
    assert not any(text in page for text in ("Cat", "Kick: mod", "Kick: Bob"))
    assert client.post(USERS, action("mute", ann.pk, back="/admin/")).url == "/admin/"
    assert "Lift the mute: Ann" in client.get("/admin/").text


@pytest.mark.parametrize("back", ["//club.example/", "https://club.example/", "/\\club.example"])
def test_an_action_never_leads_off_the_site(client, back):
    assert client.post(USERS, action("kick", person("Ann").pk, back=back)).url == USERS


@pytest.mark.parametrize(
    ("name", "answers", "error"),
    [
        ("warn", {"reason": " "}, "is required"),
        ("kick", {"reason": "a\0b"}, "Null characters"),
        ("ban", {"length_unit": "days"}, "how many days"),
        ("ban", {"length_unit": "days", "length_count": 0}, "greater than or equal to 1"),
        ("mute", {"length_unit": "days", "length_count": 10**12}, "less than or equal to"),
        ("mute", {"length_unit": "moons", "length_count": 1}, "valid choice"),
    ],
)
def test_an_answer_that_will_not_do_is_asked_for_again(client, name, answers, error):
    assert error in client.post(USERS, action(name, person("Ann").pk, **answers)).text
    assert not Deed.objects.exists()


def test_a_warning_stays_on_its_owners_pages_until_they_dismiss_it(client):
    ann = person("Ann")
    client.post(USERS, action("warn", ann.pk, reason="Be <b>kind"))
    hers, dismiss = browser(ann), f"/notes/{ann.notes.get().pk}/dismiss/"
    for other in (browser(), browser(person("Bob"))):
        assert "kind" not in other.get("/accounts/login/").text
        other.post(dismiss)
    for path in ("/", "/leaderboard/"):
        assert "Warning from a moderator: Be &lt;b&gt;kind" in hers.get(path).text
    hers.post(dismiss)
    assert "Warning from" not in hers.get("/").text


def test_a_timed_ban_is_explained_and_wears_off_on_every_way_in(client, later):
    ann = make_user("Ann")
    hers, secret = browser(ann), Token.issue(ann, "bot")[1]
    client.post(USERS, action("ban", ann.pk, reason="Rude", length_count=2, length_unit="hours"))
    ways_in = [
        lambda: confirm(identity.by_password("Ann", PASSWORD, HOME)),
        lambda: confirm(identity.by_token(secret, HOME)),
    ]
    later(minutes=119)
    moderation.clear_expired()
    for way_in in ways_in:
        with pytest.raises(ValidationError, match=r"banned until .* UTC: Rude"):
            way_in()
    assert "UTC: Rude" in hers.get("/").text
    assert hers.get("/accounts/tokens/").status_code == 302
    assert hers.post("/accounts/key/").status_code == 403

    later(minutes=2)
    for way_in in ways_in:
        way_in()
    assert "banned" not in hers.get("/accounts/tokens/").text
    assert hers.post("/accounts/key/").status_code == 200
    assert browser().login(username="Ann", password=PASSWORD)
    moderation.clear_expired()
    assert not User.objects.filter(is_active=False).exists()


def test_a_ban_for_good_replaces_a_timed_one(later):
    ann = person("Ann")
    moderation.ban(ann, length=timedelta(hours=1))
    moderation.ban(ann)
    later(days=9999)
    moderation.clear_expired()
    assert not User.objects.get(pk=ann.pk).is_active


def test_a_mute_wears_off_and_its_notice_goes_with_it(client, later):
    ann = person("Ann")
    client.post(USERS, action("mute", ann.pk, length_count=5, length_unit="minutes"))
    assert "You are muted until" in browser(ann).get("/").text
    later(minutes=6)
    assert not User.objects.get(pk=ann.pk).is_muted
    moderation.clear_expired()
    assert "You are muted" not in browser(ann).get("/").text


def joins(address, name):
    response = browser(address=address).post("/accounts/guest/", {"name": name})
    return response.status_code == 302


@pytest.mark.parametrize("ended_by", ["time", "lifting"])
def test_a_ban_can_keep_out_new_players_from_that_address_for_a_day(client, later, ended_by):
    make_user("Bob")
    assert joins(HOME, "Troll")
    troll = User.objects.named("Troll").get()
    client.post(USERS, action("ban", troll.pk, address_too="on"))
    later(hours=23)
    assert not joins("2001:db8:1:1::8", "Again")
    with pytest.raises(ValidationError, match="this network"):
        identity.by_password("Again", PASSWORD, HOME)
    confirm(identity.by_password("Bob", PASSWORD, HOME))
    assert joins(ELSEWHERE, "Other")
    if ended_by == "time":
        later(hours=2)
    else:
        client.post(USERS, action("lift_ban", troll.pk))
    assert joins(HOME, "Again")


def test_a_moderator_is_told_when_an_address_is_not_known(client):
    page = client.post(USERS, action("ban", person("Ann").pk, address_too="on"), follow=True).text
    assert "their address is not known" in page
    assert not AddressBan.objects.exists()


def test_an_address_is_kept_as_a_hash_for_a_day_or_while_online(later):
    gone, staying = joining.create_guest("Gus", ""), joining.create_guest("Gil", "")
    for user in (gone, staying):
        address_bans.remember({user.pk: "192.0.2.7"})
    assert "192.0" not in str(list(LastAddress.objects.values()))
    later(hours=25)
    address_bans.forget_old(online=[staying.pk])
    assert [last.user for last in LastAddress.objects.all()] == [staying]


def test_an_announcement_is_on_pages_until_dismissed_replaced_or_over(client, later):
    visitor = browser()
    for text in ("Tea at four", "Cake at five"):
        client.post(f"{ANNOUNCEMENTS}add/", {"text": text, "hours": 1})
        assert text in visitor.get("/").text
        visitor.cookies["dismissed"] = str(Announcement.objects.get().pk)
        assert " at f" not in visitor.get("/").text
    later(minutes=61)
    assert "Cake" not in browser().get("/").text


def test_a_members_only_site_keeps_its_announcement_from_strangers():
    Policy(members_only=True).save()
    moderation.announce("Tea at four", length=timedelta(hours=1))
    assert "Tea" not in browser().get("/accounts/login/").text
    assert "Tea" in browser(person("Ann")).get("/").text


def test_a_report_reaches_the_moderator_with_its_game_and_chat_and_is_resolved_once(client):
    ann, bob = person("Ann"), person("Bob")
    game = make_game(ann, bob, *FOOLS_MATE)
    ChatLine.objects.create(game=game, room="players", user=bob, text="You play like a pigeon")
    moderation.warn(bob, reason="Last week")
    for _click in range(2):
        sent = browser(ann).post(
            f"/report/{bob.pk}/?game={game.id}", {"category": "abuse", "text": "See the chat"}
        )
    assert sent.url == game.get_absolute_url()
    report = Report.objects.get()
    page = client.get(f"{REPORTS}{report.pk}/change/").text
    for text in ("See the chat", "like a pigeon", "2… Qh4#", "Last week", "Ban: Bob"):
        assert text in page
    for resolution in ("Had a word", "Too late"):
        client.post(REPORTS, action("resolve", report.pk, resolution=resolution))
    assert Report.objects.get().resolution == "Had a word"
    assert "Open reports (0)" in client.get("/admin/").text


def test_a_moderator_cannot_award_themselves_a_game(client, mod):
    game = make_game(mod, person("Ann"))
    client.post(GAMES, action("end", game.id, result="1-0"))
    assert Game.objects.get().ended_at is None


def test_the_log_outlives_both_people_and_their_names(client, mod):
    ann = person("Annabel")
    client.post(USERS, action("warn", ann.pk, reason="Stalling"), follow=True)
    erase(ann)
    erase(mod)
    client.force_login(person("boss", is_staff=True, is_superuser=True))
    page = client.get(LOG).text
    assert all(text in page for text in ("Warned", "Stalling", f"#{ann.pk}", f"#{mod.pk}"))
    assert "Annabel" not in page
