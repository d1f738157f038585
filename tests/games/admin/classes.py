"""What the teachers' pages post and show."""

import re
from html import unescape

from accounts.classes import teachers
from accounts.models import Classroom, Pupil, User

CLASSES = "/teach/accounts/classroom/"
PUPILS = "/teach/accounts/pupil/"


def make_teacher(name, *classes, **fields):
    user = User.objects.create_user(name, **fields)
    user.groups.add(teachers.group())
    user.classes_taught.set(classes)
    return user


def make_pupil(username, real_name, classroom):
    if isinstance(classroom, str):
        classroom = Classroom.objects.create(name=classroom)
    user = User.objects.create_user(username)
    return Pupil.objects.create(user=user, classroom=classroom, real_name=real_name)


def hidden_fields(page):
    """Those of the page's own form, as a browser would send them back."""
    fields = {}
    main = page.text.partition("<main")[2]
    for name, value in re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', main):
        fields.setdefault(name, []).append(unescape(value))
    return fields


def cards_on(page):
    """Each is a name, a username and a password."""
    card = r'<h2><bdi>(.*?)</bdi>.*?"username">(.*?)<.*?"password">(.*?)<'
    return [tuple(map(unescape, each)) for each in re.findall(card, page.text, re.DOTALL)]
