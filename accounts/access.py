"""Who may see, meet and chat with whom.

To *see* someone is to find their name, profile and games. To *meet* them is to invite them, be
paired with them or join their link. Each rule is given for two roles in memory and, beside it, as
a filter for queries.
"""

from collections import defaultdict
from collections.abc import Collection

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from msgspec import Struct

from accounts import sql
from accounts.models import Classroom, Policy, Pupil, User


class Role(Struct, frozen=True, omit_defaults=True):
    """All that the rules ask about a person. People with equal roles see the same things."""

    staff: bool = False
    classes: frozenset[int] = frozenset()  # that they are in, or teach
    shelter: int | None = None  # a pupil's class, unless it is open to the whole site
    pupil: bool = False
    quiet: bool = False  # a pupil whose class has no chat
    free_name: bool = False  # a guest whose name is any text, and so could be a message


PUBLIC = Role()  # of visitors, the computer, and most accounts and guests

# What `role_from` takes, as lookups from a user. A teacher has a row for each class.
ROLE_COLUMNS = (
    *("is_staff", "is_superuser", "display_only", "classes_taught"),
    *("pupil__classroom", "pupil__classroom__open_to_site", "pupil__classroom__chat"),
)


def role_from(
    earlier: Role,
    is_staff: bool,
    is_superuser: bool,
    display_only: bool,
    taught: int | None,
    classroom: int | None,
    open_to_site: bool | None,
    chat: bool | None,
) -> Role:
    """A person's role, from one of their rows and what their earlier rows gave."""
    if not (is_staff or is_superuser or display_only or taught or classroom):
        return PUBLIC
    return Role(
        staff=bool(is_staff or is_superuser),
        classes=earlier.classes | {each for each in (taught, classroom) if each},
        shelter=None if open_to_site else classroom,
        pupil=classroom is not None,
        quiet=classroom is not None and not chat,
        free_name=bool(display_only),
    )


def roles(user_ids: Collection[int]) -> dict[int, Role]:
    """In one query."""
    found: dict[int, Role] = {}
    for pk, *row in User.objects.filter(pk__in=user_ids).values_list("pk", *ROLE_COLUMNS):
        found[pk] = role_from(found.get(pk, PUBLIC), *row)
    return found


def role_of(user: AbstractBaseUser | AnonymousUser | None) -> Role:
    return roles([user.pk]).get(user.pk, PUBLIC) if user and user.pk else PUBLIC


def may_browse(user: AbstractBaseUser | AnonymousUser | None, policy: Policy) -> bool:
    """Whether the site shows them any players and games. Ask this before the rules below."""
    if isinstance(user, User):
        return policy.admits_guests or not user.is_guest
    return not policy.members_only


def may_see(viewer: Role, subject: Role) -> bool:
    if viewer.quiet and subject.free_name:
        return False
    return subject.shelter is None or viewer.staff or subject.shelter in viewer.classes


def hidden_from(viewer: Role, user: str = "pk") -> Q:
    """Rows whose field `user` is someone that the viewer may not see."""
    among = f"{user}__in"
    hidden = Q(**{among: []})
    if not viewer.staff:
        sheltered = Pupil.objects.filter(classroom__open_to_site=False)
        hidden |= Q(**{among: sheltered.exclude(classroom__in=viewer.classes).values("user")})
    if viewer.quiet:
        hidden |= Q(**{among: User.objects.filter(display_only=True).values("pk")})
    return hidden


def may_meet(one: Role, other: Role) -> bool:
    """Blocks aside, for which see `kept_apart`."""
    return may_see(one, other) and may_see(other, one)


def strangers_to(role: Role, user: str = "pk") -> Q:
    """Rows whose field `user` is someone that a person with this role may not meet."""
    among = f"{user}__in"
    strangers = hidden_from(role, user)
    if role.shelter is not None:
        circle = User.objects.filter(
            Q(is_staff=True)
            | Q(is_superuser=True)
            | Q(pupil__classroom=role.shelter)
            | Q(classes_taught=role.shelter)
        )
        strangers |= ~Q(**{among: circle.values("pk")})
    if role.free_name:
        strangers |= Q(**{among: Pupil.objects.filter(classroom__chat=False).values("user")})
    return strangers


def unread_by(reader: Role, reader_id: int | None, author: str) -> Q:
    """Rows of free text that the reader may not read, because of who their field `author` is.

    Only their teachers and staff write to or read from pupils who have no chat.
    """
    if reader.staff:
        return hidden_from(reader, author)
    among = f"{author}__in"
    quiet = Pupil.objects.filter(classroom__chat=False).exclude(user=reader_id)
    if not reader.pupil:
        quiet = quiet.exclude(classroom__in=reader.classes)
    unread = hidden_from(reader, author) | Q(**{among: quiet.values("user")})
    if reader.quiet:
        trusted = User.objects.filter(
            Q(pk=reader_id)
            | Q(is_staff=True)
            | Q(is_superuser=True)
            | Q(classes_taught__in=reader.classes)
        )
        unread |= Q(**{f"{author}__isnull": False}) & ~Q(**{among: trusted.values("pk")})
    return unread


def school_people() -> QuerySet[User]:
    """Pupils, and everyone whom a pupil may be allowed to meet when they may not meet others."""
    teachers = Classroom.teachers.through.objects.values("user")
    return User.objects.filter(
        Q(is_staff=True) | Q(is_superuser=True) | Q(pupil__isnull=False) | Q(pk__in=teachers)
    )


def kept_apart(user_ids: Collection[int]) -> dict[int, frozenset[int]]:
    """Those whom each user has blocked, or is blocked by. A user with none is left out."""
    if not user_ids:
        return {}
    found, among = defaultdict(set), sql.marks(user_ids)
    blocks = sql.rows(
        "SELECT blocker_id, blocked_id FROM accounts_block"
        f" WHERE blocker_id IN ({among}) OR blocked_id IN ({among})",
        [*user_ids, *user_ids],
    )
    for blocker, blocked in blocks:
        found[blocker].add(blocked)
        found[blocked].add(blocker)
    return {pk: frozenset(found[pk]) for pk in user_ids if pk in found}


def are_kept_apart(one_id: int, other_id: int) -> bool:
    block = "(blocker_id = %s AND blocked_id = %s)"
    query = f"SELECT 1 FROM accounts_block WHERE {block} OR {block}"
    return bool(sql.rows(query, [one_id, other_id, other_id, one_id]))


def may_chat(role: Role, policy: Policy) -> bool:
    """Whether they send and receive chat at all. A line passes only between two who may meet."""
    return policy.chat and not role.quiet
