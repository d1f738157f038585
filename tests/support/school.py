"""Classes, pupils and the site's policy, straight into the test database."""

from accounts.models import Classroom, Policy, Pupil, User
from tests.support.client import fresh_name


def set_policy(**choices):
    policy = Policy.current()
    for name, value in choices.items():
        setattr(policy, name, value)
    policy.save()


def make_member(stem="member", **fields):
    return User.objects.create_user(fresh_name(stem), **fields)


def make_class(*teachers, **switches):
    classroom = Classroom.objects.create(name=fresh_name("Class "), **switches)
    classroom.teachers.set(teachers)
    return classroom


def make_pupil(classroom):
    user = make_member("pupil")
    Pupil.objects.create(user=user, classroom=classroom, real_name=fresh_name("Real Name "))
    return user
