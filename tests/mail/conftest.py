import pytest

from accounts.mail import postman
from accounts.models import Classroom, Pupil, User
from tests.support.cast import make_user
from tests.support.mailbox import Mailbox

ORIGIN = "http://testserver"


@pytest.fixture(scope="package")
def running_mailbox():
    with Mailbox() as mailbox:
        yield mailbox


@pytest.fixture
def mailbox(running_mailbox, settings):
    """Where this process's mail goes."""
    settings.EMAIL_AVAILABLE = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", running_mailbox.port
    running_mailbox.mails.clear()
    running_mailbox.refusals.clear()
    return running_mailbox


@pytest.fixture
def deliver(mailbox):
    """Sends whatever is due, and returns what arrived."""

    def deliver():
        while postman.send_next(ORIGIN):
            pass
        mails, mailbox.mails = mailbox.mails, []
        return mails

    return deliver


@pytest.fixture
def ann(db):
    return make_user("Ann", email="ann@example.org")


@pytest.fixture
def pupil(db):
    user = User.objects.create_user("BraveOtter7", email="otter@example.org")
    Pupil.objects.create(user=user, classroom=Classroom.objects.create(name="4b"), real_name="Otto")
    return user
