import pytest

from accounts import joining
from accounts.models import Classroom, Pupil, User
from games.models import ChatLine, Report
from tests.support.cast import make_game

pytestmark = pytest.mark.django_db

person = User.objects.create_user


@pytest.fixture
def reporter(client):
    user = person("reporter")
    client.force_login(user)
    return user


def send(client, about, query="", **fields):
    return client.post(f"/report/{about.pk}/{query}", {"category": "abuse", **fields})


def test_a_visitor_must_sign_in_first(client):
    assert send(client, person("Ann")).url.startswith("/accounts/login/")
    assert not Report.objects.exists()


def test_nobody_reports_themselves_or_someone_they_may_not_see(client, reporter):
    pupil = person("otter7")
    Pupil.objects.create(user=pupil, classroom=Classroom.objects.create(), real_name="Ann")
    for about in (reporter, pupil, person("gone", is_deleted=True), User(pk=10**30)):
        assert send(client, about).status_code == 404


def test_the_game_must_be_one_in_which_the_person_played_or_spoke(client, reporter):
    heckler, game = person("heckler"), make_game(person("Ann"), person("Bob"))
    for game_id in (game.id, "nosuchid", "%00"):
        assert send(client, heckler, f"?game={game_id}").status_code == 404
    ChatLine.objects.create(game=game, room="spectators", user=heckler, text="Boo")
    send(client, heckler, f"?game={game.id}")
    assert Report.objects.values_list("reporter", "about", "game").get() == (
        (reporter.pk, heckler.pk, game.id)
    )


@pytest.mark.parametrize("fields", [{"text": "x" * 1001}, {"text": "\0"}, {"category": "none"}])
def test_a_bad_report_is_sent_back(client, reporter, fields):
    assert send(client, person("Ann"), **fields).context["form"].errors
    assert not Report.objects.exists()


def test_the_sixth_report_in_a_row_is_refused_and_its_text_kept(client, reporter):
    ann = person("Ann")
    pages = [send(client, ann, text=f"Number {n}") for n in range(6)]
    assert Report.objects.count() == 5
    assert "Try again in" in pages[-1].text
    assert "Number 5" in pages[-1].text


def test_guests_at_one_address_share_a_limit(client):
    ann = person("Ann")
    for guest in range(5):
        client.force_login(joining.create_guest(f"guest{guest}", ""))
        for n in range(5):
            send(client, ann, text=n)
    assert Report.objects.count() == 20
