"""Announces whatever alters the answers of accounts.access, so that open sockets ask again.

Here and not in views, so that the admin, commands and the shell all reach them.
"""

from collections.abc import Collection
from typing import Any

from django.db.models.signals import m2m_changed, post_delete, post_save
from django.dispatch import receiver

from accounts.models import Block, Classroom, Policy, Pupil, User
from accounts.signals import policy_changed, user_changed

_STANDING = {"username", "is_guest", "is_staff", "is_superuser"}


@receiver(post_save, sender=User)
def _user_saved(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    if not created and (update_fields is None or _STANDING & set(update_fields)):
        user_changed.send(User, user_ids=[instance.pk])


@receiver(post_save, sender=Block)
def _blocked(instance: Block, **kwargs: Any) -> None:
    user_changed.send(Block, user_ids=[instance.blocker_id, instance.blocked_id])


@receiver(post_delete, sender=Block)
def _unblocked(instance: Block, origin: Any, **kwargs: Any) -> None:
    # Not when it goes with one of its users, for whom no news can be stored any more.
    if getattr(origin, "model", type(origin)) is Block:
        _blocked(instance)


@receiver([post_save, post_delete], sender=Policy)
def _policy_saved(**kwargs: Any) -> None:
    policy_changed.send(Policy)


@receiver([post_save, post_delete], sender=Classroom)
@receiver([post_save, post_delete], sender=Pupil)
@receiver(m2m_changed, sender=Classroom.teachers.through)
def _class_changed(action: str = "post", **kwargs: Any) -> None:
    """It may bear on anybody, such as a stranger who is watching a pupil's game."""
    if action.startswith("post"):
        Policy.touch()
        policy_changed.send(Policy)
