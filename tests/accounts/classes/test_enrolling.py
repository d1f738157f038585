import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from django.contrib.auth import authenticate
from django.db import connection

from accounts.classes import credentials, enrolling, words
from accounts.classes.credentials import Batch
from accounts.models import Classroom, Pupil, User

pytestmark = pytest.mark.django_db


@pytest.fixture
def room():
    return Classroom.objects.create(name="7B")


def enrol(room, *names, batch=None):
    return enrolling.enrol(room, list(names), batch or Batch(), by=None)


def test_each_card_signs_its_own_child_in(room):
    cards = enrol(room, "Sam Lee", "Sam Lee")
    assert len({card.username for card in cards}) == len({card.password for card in cards}) == 2
    for card in cards:
        assert re.fullmatch(r"([a-z]+-){3}[2-9]{2}", card.password)
        user = authenticate(username=card.username.lower(), password=card.password)
        assert (user.pupil.real_name, user.pupil.classroom, user.email) == ("Sam Lee", room, "")


def test_there_are_as_many_passwords_as_the_manual_says():
    assert len(set(words.THINGS)) == len(words.THINGS)
    assert len(words.THINGS) ** 3 * len(words.NUMBERS) > 300_000_000


def test_any_series_of_lists_adds_only_who_is_missing(room, quick_hashes):
    random, wanted, hashes = Random(1), Counter(), {}
    for size in (3, 3, 8, 2, 70, 70, 130):
        names = random.choices(["Sam Lee", "Ann", "Bob", "Cy"], k=size)
        new = Counter(names) - wanted
        wanted += new
        cards = enrol(room, *names)
        assert [card.name for card in cards] == names
        assert len({card.username for card in cards}) == size
        assert Counter(card.name for card in cards if card.password) == new
        assert Counter(pupil.real_name for pupil in Pupil.objects.all()) == wanted
        now = dict(User.objects.values_list("username", "password"))
        assert hashes.items() <= now.items()
        hashes = now


def test_a_child_is_known_under_another_spelling_or_after_renaming(room, quick_hashes):
    (card,) = enrol(room, "Zoë O'Neil")
    Pupil.objects.update(real_name="Zoë O'Neil-Lee")
    for name in ("ZOË O\u2019NEIL", "O'Neil, Zoë", "Zoë O'Neil-Lee"):
        assert [each.username for each in enrol(room, name)] == [card.username]
    assert enrol(Classroom.objects.create(name="7C"), "Zoë O'Neil")[0].username != card.username


def test_only_its_own_batch_shows_a_password_again(room):
    batch = Batch()
    cards = enrol(room, "Ann", batch=batch)
    assert enrol(room, "Ann", batch=Batch(batch.secret)) == cards
    assert enrol(room, "Ann")[0].password == ""


def test_usernames_grow_when_the_short_ones_are_taken(room, quick_hashes, monkeypatch):
    for name, options in {"ADJECTIVES": ["Kind"], "ANIMALS": ["Owl"], "NUMBERS": ["22"]}.items():
        monkeypatch.setattr(credentials, name, options)
    User.objects.create_user("kindowl22")
    assert enrol(room, "Ann")[0].username == "KindOwl22_22"


def test_a_username_taken_at_the_last_moment_is_drawn_again(room, quick_hashes, monkeypatch):
    User.objects.create_user("KindOwl22")
    draws = iter([["KindOwl22"], ["KindOwl23"]])
    monkeypatch.setattr(enrolling, "free_usernames", lambda count: next(draws))
    assert enrol(room, "Ann")[0].username == "KindOwl23"


@pytest.mark.django_db(transaction=True)
def test_two_imports_at_once_make_each_account_once(room, quick_hashes, monkeypatch):
    both, new_hash = Barrier(2), Batch.new_hash

    def in_step(batch):
        assert not connection.in_atomic_block
        both.wait(30)
        return new_hash(batch)

    def run(_number):
        try:
            return enrol(room, "Sam Lee", "Sam Lee", "Ann")
        finally:
            connection.close()

    monkeypatch.setattr(Batch, "new_hash", in_step)
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(run, range(2))
    assert User.objects.count() == 3
    assert [card.username for card in one] == [card.username for card in other]
    assert sum(bool(card.password) for card in one + other) == 3


def test_a_pupil_who_has_moved_is_not_added_again_by_any_class_they_were_in(room, quick_hashes):
    cards = enrol(room, "Sam Lee", "Sam Lee")
    second, third = (Classroom.objects.create(name=name) for name in ("7C", "7D"))
    pupil = Pupil.objects.get(user__username=cards[0].username)
    for pupil.classroom in (second, third, room, third):
        pupil.save()
        assert {card.username for card in enrol(room, "Sam Lee", "Sam Lee")} == {
            card.username for card in cards
        }
    assert enrol(second, "Sam Lee")[0].username == cards[0].username
    assert enrol(room, "Sam Lee")[0].username == cards[1].username
    assert (Pupil.objects.count(), third.pupils.get()) == (2, pupil)
