"""Sends the outbox, on a thread that nothing else waits for."""

import logging
import re
import threading
from collections.abc import Callable
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core.mail import get_connection
from django.db import Error, connection
from django.utils import timezone

from accounts.mail import letters, links, subscriptions
from accounts.models import Letter

logger = logging.getLogger(__name__)

POLL_INTERVAL_S = 0.5
# How long a letter is left to the worker that took it: more than all of SMTP's time-outs together.
LEASE = timedelta(minutes=5)
LONGEST_PAUSE_S = 600
GIVE_UP_AFTER = timedelta(hours=24)


class Postman:
    def __init__(self, origin: Callable[[], str]) -> None:
        self._origin = origin
        self._stopping = threading.Event()
        # A daemon, so that a mail server that hangs cannot hold up a shutdown.
        self._thread = threading.Thread(target=self._work, name="postman", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self, patience_s: float = 2) -> None:
        """Gives a letter that is on its way a moment to be struck off."""
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(patience_s)

    def _work(self) -> None:
        while not self._stopping.wait(POLL_INTERVAL_S):
            try:
                while not self._stopping.is_set() and send_next(self._origin()):
                    pass
            except Error:
                pass  # the worker says when the database is away, and the letter will keep
            except Exception:
                logger.exception("A letter could not be worded")
            finally:
                connection.close()


def send_next(origin: str) -> bool:
    """Try the letter that has been due longest. False if none is due."""
    now = timezone.now()
    letter = (
        Letter.objects.filter(due_at__lte=now).select_related("user").order_by("due_at").first()
    )
    if letter is None:
        return False
    attempts = letter.attempts + 1
    unclaimed = Letter.objects.filter(pk=letter.pk, attempts=letter.attempts)
    if not unclaimed.update(attempts=attempts, due_at=now + LEASE):
        return True  # another worker has it
    messages = letters.compose(letter, origin)
    if not connection.in_atomic_block:
        connection.close()  # the pool's connections are too few to wait on a mail server
    ours = Letter.objects.filter(pk=letter.pk, attempts=attempts)
    try:
        get_connection().send_messages(messages)
    except (OSError, ValueError) as error:
        reason = re.sub(r"[^\s<'\"]+@", "…@", f"{type(error).__name__}: {error}")
        if not _is_final(error):
            pause_s = min(2**attempts, LONGEST_PAUSE_S)
            logger.warning("Could not send %s. Trying again in %d s. %s", letter, pause_s, reason)
            ours.update(due_at=timezone.now() + timedelta(seconds=pause_s))
            return True
        logger.warning("Dropped %s, which cannot be delivered. %s", letter, reason)
    ours.delete()
    return True


def _is_final(error: Exception) -> bool:
    """A refusal of this letter. One of our login or our sender is for the operator to mend."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _text in error.recipients.values())
    if isinstance(error, SMTPDataError):
        return error.smtp_code >= 500
    return not isinstance(error, OSError)


def take_over() -> None:
    """For a server that knows it is the only one: nobody is sending what the last one took."""
    Letter.objects.update(due_at=timezone.now())


def tidy() -> None:
    """Addresses are kept no longer than they are of use, even if mail has been turned off."""
    given_up, _by_model = Letter.objects.filter(
        asked_at__lt=timezone.now() - GIVE_UP_AFTER
    ).delete()
    if given_up:
        logger.warning("Gave up on %d letters that could not be sent for a day.", given_up)
    links.forget_expired()
    subscriptions.forget_unconfirmed()
