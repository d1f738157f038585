from pytest_django.asserts import assertContains, assertNotContains

from accounts.joining import create_guest
from tests.support.cast import make_game


def test_a_stranger_is_welcomed_and_watches_as_nobody(client, db):
    response = client.get("/")
    assertContains(response, "play as a guest")
    assertContains(response, 'data-login="nobody"')
    assertNotContains(response, 'name="rated"')


def test_a_guest_goes_by_their_name_and_has_no_account_pages(client, db):
    guest = create_guest("Gus", "127.0.0.1")
    client.force_login(guest)
    response = client.get("/")
    assertContains(response, "Hello, Gus")
    for absent in (guest.username, "/accounts/password/", "/accounts/tokens/"):
        assertNotContains(response, absent)


def test_only_staff_get_a_link_to_the_admin(client, ann):
    client.force_login(ann)
    assertNotContains(client.get("/"), 'href="/admin/"')
    ann.is_staff = True
    ann.save()
    assertContains(client.get("/"), 'href="/admin/"')


def test_a_live_game_is_linked_before_any_script_runs(client, ann, bob):
    game = make_game(ann, bob)
    client.force_login(ann)
    assertContains(client.get("/"), f'href="/games/{game.pk}"')
