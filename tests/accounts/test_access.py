from itertools import product
from random import Random

import pytest

from accounts import access, joining
from accounts.models import User
from tests.support.school import make_class, make_member, make_pupil

pytestmark = pytest.mark.django_db


def test_by_default_a_pupil_is_seen_by_their_class_its_teachers_and_staff_alone():
    teacher, other_teacher = make_member(), make_member()
    ours, theirs = make_class(teacher), make_class(other_teacher)
    pupil = access.role_of(make_pupil(ours))
    circle = [make_pupil(ours), teacher, make_member(is_staff=True), make_member(is_superuser=True)]
    strangers = [make_pupil(theirs), other_teacher, make_member(), None]

    assert all(access.may_meet(access.role_of(each), pupil) for each in circle)
    assert not any(access.may_see(access.role_of(each), pupil) for each in strangers)
    assert not any(access.may_meet(pupil, access.role_of(each)) for each in strangers)


@pytest.mark.parametrize("seed", range(3))
def test_the_filters_and_the_predicates_agree(seed):
    random = Random(seed)
    adults = [make_member(is_staff=random.random() < 0.3) for _ in range(6)]
    for open_to_site, chat in [*product([False, True], repeat=2), (False, False)]:
        teachers = random.sample(adults, random.randrange(3))
        classroom = make_class(*teachers, open_to_site=open_to_site, chat=chat)
        for _ in range(2):
            make_pupil(classroom)
    joining.create_guest("gus", "127.0.0.1")
    joining.create_guest("any text at all", "127.0.0.1", display_only=True)
    roles = access.roles(User.objects.values_list("pk", flat=True))

    for role in roles.values():
        for unwanted, allowed in (
            (access.hidden_from, access.may_see),
            (access.strangers_to, access.may_meet),
        ):
            found = User.objects.exclude(unwanted(role)).values_list("pk", flat=True)
            assert sorted(found) == sorted(pk for pk in roles if allowed(role, roles[pk]))
