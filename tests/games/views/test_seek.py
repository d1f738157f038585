from uuid import uuid4

import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.models import Heartbeat, Invite, Presence
from tests.games.views.visiting import make_link
from tests.support.cast import make_game


def link_of(host, **fields):
    return f"/play/{make_link(host, **fields)}"


def test_a_stranger_sees_who_invites_and_accepts_nothing_by_looking(client, ann):
    response = client.get(link_of(ann, inviter_seat=0, rated=True))
    for text in (">Ann</a> invites you", "5+3", "You play Black", "rated if you sign in"):
        assertContains(response, text)
    assertContains(response, '<p id="away">')
    assert Invite.objects.get().status == Invite.Status.OPEN


@pytest.mark.parametrize(("kind", "shown"), [("chess", " hidden"), ("backgammon", "")])
def test_a_host_who_is_only_at_backgammon_is_away(client, ann, kind, shown):
    worker = Heartbeat.objects.create(pk=uuid4(), at_ms=0)
    Presence.objects.create(worker=worker, visit=uuid4(), user=ann, kind=kind)
    assertContains(client.get(link_of(ann)), f'<p id="away"{shown}>')


def test_the_host_gets_the_link_and_cannot_accept_it(client, ann):
    client.force_login(ann)
    link = link_of(ann)
    response = client.get(link)
    assertContains(response, f'value="http://testserver{link}"')
    assertContains(response, "Random colours")
    assertNotContains(response, 'id="play"')


def test_a_taken_link_leads_to_its_game(client, ann, bob):
    game = make_game(ann, bob)
    assertRedirects(client.get(f"/play/{game.pk}"), f"/games/{game.pk}")


@pytest.mark.parametrize(
    ("fields", "explanation"),
    [
        ({"status": "withdrawn"}, "Ann withdrew this invite"),
        ({"status": "busy"}, "Ann has begun another game"),
        ({"status": "expired"}, "This link has expired"),
        ({"expires_ms": 0}, "This link has expired"),
    ],
)
def test_a_closed_link_says_why(client, ann, fields, explanation):
    assertContains(client.get(link_of(ann, **fields)), explanation, status_code=410)


def test_an_invite_to_one_person_is_no_link(client, ann, bob):
    response = client.get(link_of(ann, invitee=bob, inviter_seat=0))
    assertContains(response, "This link leads to no game", status_code=404)
