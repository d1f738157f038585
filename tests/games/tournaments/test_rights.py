"""Who may create, see, enter and arbitrate."""

from itertools import combinations

import pytest

from accounts import access, moderation
from accounts.models import Pupil, User
from games.models import Tournament
from games.tournaments import byes, entries, organising, results, rights, rounds
from tests.games.tournaments.events import games_of, make_event, make_organiser
from tests.support.cast import make_admin
from tests.support.school import make_class, make_member, make_pupil

pytestmark = pytest.mark.usefixtures("db", "quick_pairing")


def make_guest(name, **fields):
    return User.objects.create(username=f"~{name}", name=name, is_guest=True, **fields)


def test_who_may_create_for_whom(refused):
    teacher, muted = make_member(), make_member()
    classroom = make_class(teacher)
    moderation.mute(muted)
    assert rights.audiences_for(make_admin()) == ["anyone", "link", "class"]
    assert rights.audiences_for(make_organiser()) == ["anyone", "link"]
    assert rights.audiences_for(teacher) == ["link", "class"]
    for user in (make_pupil(classroom), make_guest("guest"), muted):
        with refused("."):
            make_event(by=user, audience="link")
    with refused("do not teach"):
        make_event(by=teacher, audience="class", classroom=make_class())
    with refused("Choose a class"):
        make_event(by=teacher, audience="class")


def test_any_account_may_hold_two_casual_events_by_link(refused):
    user, friend = make_member(), make_member()
    with refused("for those people"):
        make_event(by=user)
    with refused("rated"):
        make_event(by=user, audience="link", rated=True)
    first, _second = (make_event(by=user, audience="link") for _n in range(2))
    with refused("join by themselves"):
        entries.add_account(first, friend.name, by=user)
    with refused("2 unfinished"):
        make_event(by=user, audience="link")
    organising.cancel(first, by=user)
    make_event(by=user, audience="link")


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"terms": {}}, "need a clock"),
        ({"rounds": 0}, "1 to 30 rounds"),
        ({"system": "arena", "over_the_board": True}, "on the site"),
        ({"kind": "backgammon"}, "only for chess"),
    ],
)
def test_an_event_that_could_not_be_played_is_refused(fields, why, refused):
    with refused(why):
        make_event(**fields)


def test_everyone_whom_an_event_admits_may_meet_everyone_else():
    teacher = make_member()
    closed, other, open_ = make_class(teacher), make_class(), make_class(open_to_site=True)
    pupil, stranger = make_pupil(closed), make_member()
    people = [teacher, make_admin(), stranger, pupil, make_pupil(other), make_pupil(open_)]
    people += [make_guest("guest"), make_guest("any text", display_only=True)]
    public = make_event()
    own = make_event(by=teacher, audience="class", classroom=closed)
    for event, count in ((public, 5), (own, 3)):
        admitted = [user for user in people if not entries.why_not_join(user, event)]
        assert len(admitted) == count
        assert all(access.may_meet(*two) for two in combinations(map(access.role_of, admitted), 2))
    assert entries.why_not_join(pupil, public)
    assert entries.why_not_join(stranger, own)


def test_a_pupil_who_changes_class_is_withdrawn_before_pairing():
    teacher = make_member()
    classroom = make_class(teacher)
    moved, *others = (make_pupil(classroom) for _n in range(3))
    event = make_event(by=teacher, audience="class", classroom=classroom)
    assert (entries.add_class(event, by=teacher), entries.add_class(event, by=teacher)) == (3, 0)
    rounds.start_round(event, by=teacher)
    results.set_result(games_of(event)[0], "-/-", by=teacher)
    Pupil.objects.filter(user=moved).update(classroom=make_class())
    rounds.start_round(event, by=teacher)
    [board] = games_of(event)
    assert {board.white.user, board.black.user} == set(others)


def test_a_muted_arbiter_publishes_no_words(refused):
    event = make_event(names=1)
    moderation.mute(event.organiser)
    by = User.objects.get(pk=event.organiser_id)
    with refused("muted"):
        organising.change(event, by=by, description="Words")
    with refused("muted"):
        entries.add_name(event, "Words", by=by)
    with refused("muted"):
        entries.rename(event.entrants.get(), "Words", by=by)


def test_who_is_told_of_an_event_and_who_may_open_it():
    teacher, entrant, stranger = make_member(), make_member(), make_member()
    classroom = make_class(teacher)
    public, linked = make_event(), make_event(entrant, audience="link")
    own = make_event(by=teacher, audience="class", classroom=classroom)

    def listed(user):
        return set(rights.listed(user.pk, access.role_of(user)))

    assert listed(stranger) == {public}
    assert listed(entrant) == listed(linked.organiser) == {public, linked}
    assert listed(make_pupil(classroom)) == {public, own}
    assert listed(make_admin()) == set(Tournament.objects.all())
    assert set(rights.visible(access.PUBLIC)) == {public, linked}


def test_only_the_arbiter_arbitrates(refused):
    player, rival = make_member(), make_member()
    event = make_event(player, rival)
    rounds.start_round(event, by=make_admin())
    [board], entrant = games_of(event), event.entrants.get(user=rival)
    for by in (player, make_organiser()):
        for action, *arguments in [
            (rounds.start_round, event),
            (organising.change, event),
            (organising.finish, event),
            (organising.cancel, event),
            (entries.add_name, event, "Visitor"),
            (entries.add_account, event, by.name),
            (entries.add_class, event),
            (entries.withdraw, entrant),
            (entries.rename, entrant, "Other"),
            (entries.remove, entrant),
            (entries.bring_back, entrant),
            (byes.take, entrant, 2),
            (byes.cancel, entrant, 2),
            (results.set_result, board, "1-0"),
            (results.replay, board),
            (results.set_over_the_board, board, True),
        ]:
            with refused("Only the arbiter"):
                action(*arguments, by=by)


def test_a_class_event_belongs_to_whoever_teaches_the_class_now():
    first, second = make_member(), make_member()
    classroom = make_class(first)
    event = make_event(by=first, audience="class", classroom=classroom)
    classroom.teachers.set([second])
    assert [rights.may_arbitrate(each, event) for each in (first, second)] == [False, True]


def test_an_organiser_cannot_find_a_hidden_pupil_by_adding_them(refused):
    event, pupil = make_event(), make_pupil(make_class())
    for name in (pupil.name, "nobody"):
        with refused("nobody of that name"):
            entries.add_account(event, name, by=event.organiser)
