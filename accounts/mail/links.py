"""One-time links. Opening one only shows a form, since mail scanners open them too."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Letter, Link, Subscription, User
from accounts.models.mail import Purpose
from accounts.secrets import digest, new_secret

VOID = _("This link has been used, or has expired.")


def issue(purpose: Purpose, user: User, letter: Letter) -> str:
    """The path of a new link, which cannot be had again."""
    # Whoever asks again with another address may have mistyped the first, as a stranger's.
    earlier = user.links.filter(purpose=purpose, asked_at__lt=letter.asked_at)
    earlier.exclude(email=letter.email).delete()
    secret = new_secret()
    Link.objects.create(
        digest=digest(secret),
        purpose=purpose,
        email=letter.email,
        user=user,
        details=letter.details if purpose == letter.purpose else {},
        asked_at=letter.asked_at,
        expires_at=timezone.now() + Link.LIFETIMES[purpose],
    )
    return reverse("mailed_link", args=[secret])


def find(secret: str) -> Link | None:
    links = Link.objects.filter(expires_at__gt=timezone.now(), user__pupil=None)
    link = links.select_related("user").filter(digest=digest(secret)).first()
    return link if link and _still_holds(link) else None


def spend(link: Link) -> User:
    """Call in the transaction that acts on it. Returns its user, locked.

    Raises ValidationError if they are banned, or if another request has got there first.
    """
    user = User.objects.select_for_update(no_key=True).filter(pk=link.user_id).first()
    spent, _by_model = Link.objects.filter(pk=link.pk).delete()
    if user is None or not spent:
        raise ValidationError(VOID, code="void")
    if not user.is_active:
        raise ValidationError(user.ban_notice, code="banned")
    link.user = user
    if not _still_holds(link):
        raise ValidationError(VOID, code="void")
    user.links.filter(purpose=link.purpose).delete()
    return user


def forget_expired() -> None:
    Link.objects.filter(expires_at__lt=timezone.now()).delete()


def _still_holds(link: Link) -> bool:
    match link.purpose:
        case Purpose.SIGN_IN | Purpose.RESET:
            return link.user.email.lower() == link.email
        case Purpose.REGISTER:
            return link.user.is_guest
        case Purpose.SUBSCRIBE:
            return Subscription.objects.filter(user=link.user, email=link.email).exists()
    return True


@receiver(post_save, sender=User)
def _password_changed(instance: User, created: bool, **kwargs: Any) -> None:
    """Whoever knew the old password may have asked for these."""
    if not created and instance._password is not None:  # type: ignore[attr-defined]
        instance.links.exclude(purpose=Purpose.SUBSCRIBE).delete()
        instance.letters.filter(purpose=Purpose.ADDRESS).delete()
