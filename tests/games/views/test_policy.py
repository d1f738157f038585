"""Pages offer only what the policy allows."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Classroom, Policy, Pupil
from tests.games.views.visiting import make_link
from tests.support.cast import FOOLS_MATE, make_game


@pytest.fixture
def doors(ann):
    return ["/", "/backgammon/", f"/play/{make_link(ann)}", "/accounts/login/"]


@pytest.mark.parametrize(
    ("choice", "address"),
    [({"guests": False}, "/accounts/guest/"), ({"registration": "closed"}, "/accounts/signup/")],
)
def test_no_page_leads_to_a_door_that_is_shut(client, doors, choice, address):
    for path in doors:
        assertContains(client.get(path), address)
    Policy(**choice).save()
    for path in doors:
        assertNotContains(client.get(path), address)


def test_a_members_only_site_offers_a_stranger_no_tabs(client, db):
    Policy(members_only=True).save()
    response = client.get("/games/?kind=chess", follow=True)
    assert response.context["next"] == "/games/?kind=chess"
    assertNotContains(response, 'href="/leaderboard/"')


def test_a_game_is_filed_under_the_sites_name(client, ann, bob):
    Policy(site_name='The "Rooks"').save()
    response = client.get(f"/games/{make_game(ann, bob, *FOOLS_MATE).pk}.pgn")
    assertContains(response, r'[Event "Casual game at The \"Rooks\""]')


def test_a_pupil_is_not_offered_a_challenge_that_would_be_refused(client, ann, bob):
    client.force_login(bob)
    assertContains(client.get("/players/Ann"), "?challenge=")
    Pupil.objects.create(user=bob, classroom=Classroom.objects.create(name="4B"))
    assertNotContains(client.get("/players/Ann"), "?challenge=")


def test_a_profile_has_buttons_to_report_block_and_unblock_someone_else(client, ann, bob):
    report, block = f'href="/report/{ann.pk}/"', f"/accounts/blocks/{ann.pk}/block/"
    assertNotContains(client.get("/players/Ann"), report)
    client.force_login(ann)
    assertNotContains(client.get("/players/Ann"), report)
    client.force_login(bob)
    for shown in (report, block, 'name="next" value="/players/Ann"'):
        assertContains(client.get("/players/Ann"), shown)
    response = client.post(block, {"next": "/players/Ann"}, follow=True)
    assertContains(response, f"/accounts/blocks/{ann.pk}/unblock/")
