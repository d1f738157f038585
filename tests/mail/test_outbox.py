import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from email.utils import getaddresses
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.mail import outbox, postman
from accounts.models import Budget, Letter, Link, Policy, User
from accounts.models.mail import Purpose
from chesssite import environment
from tests.mail.conftest import ORIGIN
from tests.support.mailbox import link_in
from tests.support.server import free_port

HERE = "192.0.2.1"


def ask(email="ann@example.org", asker=None):
    outbox.ask(Purpose.SIGN_IN, email, HERE, asker)


def together(jobs):
    """Each job's result or ValidationError, from threads that start at once."""
    start = threading.Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        except ValidationError as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_asking_runs_the_same_queries_whether_or_not_the_address_has_an_account(ann, mailbox):
    def statements(email):
        Budget.objects.all().delete()
        with CaptureQueriesContext(connection) as queries:
            ask(email)
        return [query["sql"] for query in queries]

    known, unknown = statements("ann@example.org"), statements("nobody@example.org")
    assert [sql.split()[0] for sql in known] == [sql.split()[0] for sql in unknown]
    assert not any('"accounts_user"' in sql for sql in known)


def test_only_an_account_s_address_gets_mail(ann, pupil, deliver):
    User.objects.filter(pk=ann.pk).update(email="Ann@Example.org")  # as an admin may type it
    for email in ("nobody@example.org", pupil.email, "ann@example.org"):
        ask(email)
    assert [mail.recipients for mail in deliver()] == [["ann@example.org"]]
    assert not Letter.objects.exists()


def test_a_link_s_secret_is_never_in_the_database(ann, deliver):
    ask()
    with CaptureQueriesContext(connection) as queries:
        [mail] = deliver()
    secret = link_in(mail).split("/")[-2]
    assert Link.objects.count() == 1
    assert len(secret) == 43
    assert not any(secret in query["sql"] for query in queries)


@pytest.mark.parametrize("email", ["ann@example.org", "nobody@example.org"])
def test_an_address_gets_five_in_any_hour(ann, mailbox, email):
    def wait(minutes):
        Budget.objects.update(full_at=F("full_at") - timedelta(minutes=minutes))

    for _n in range(5):
        ask(email)
    wait(59)
    with pytest.raises(ValidationError, match="5 an hour"):
        ask(email)
    wait(2)
    ask(email)
    assert Letter.objects.count() == 6


def test_a_person_asks_for_five_an_hour_and_a_refusal_costs_the_address_nothing(ann, mailbox):
    for number in range(5):
        ask(f"friend{number}@example.org", ann)
    with pytest.raises(ValidationError, match="5 an hour"):
        ask("last@example.org", ann)
    for _n in range(5):
        ask("last@example.org")


def test_workers_share_the_quota_and_send_each_letter_once(transactional_db, ann, mailbox):
    assert together([ask] * 8).count(None) == 5

    def send_all():
        while postman.send_next(ORIGIN):
            pass

    together([send_all] * 4)
    assert len(mailbox.mails) == 5
    assert not Letter.objects.exists()


def test_a_letter_is_tried_again_after_ever_longer_pauses(ann, mailbox, deliver, caplog):
    mailbox.refusals += ["451 Not now"] * 3
    ask()
    for pause_s in (2, 4, 8):
        before = timezone.now()
        assert deliver() == []
        assert before <= Letter.objects.get().due_at - timedelta(seconds=pause_s) <= timezone.now()
        Letter.objects.update(due_at=before)
    assert len(deliver()) == 1
    assert "Not now" in caplog.text
    assert "ann@" not in caplog.text


def test_a_recipient_refused_for_good_is_dropped_and_holds_nobody_up(ann, mailbox, deliver):
    mailbox.refusals.append("550 No such mailbox")
    ask()
    ask()
    assert len(deliver()) == 1
    assert not Letter.objects.exists()


def test_a_server_that_is_down_or_silent_loses_nothing(ann, mailbox, deliver, settings):
    ask()
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for port in (free_port(), silent.getsockname()[1]):
            settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = port, 0.1
            assert deliver() == []
            postman.take_over()
    settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = mailbox.port, 20
    assert len(deliver()) == 1


def test_tidying_forgets_old_letters_and_links(ann, deliver):
    ask()
    deliver()
    ask()
    postman.tidy()
    assert (Letter.objects.count(), Link.objects.count()) == (1, 1)
    Letter.objects.update(asked_at=timezone.now() - timedelta(hours=25))
    Link.objects.update(expires_at=timezone.now())
    postman.tidy()
    assert (Letter.objects.count(), Link.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    "name", ['Ann\'s "Big" <b>&</b>, x@y.z', "Šach\r\nBcc: eve@example.org", "Клуб ♞ " * 5 + "шах"]
)
def test_the_site_s_name_stays_text(ann, deliver, name):
    Policy(site_name=name).save()
    ask()
    [mail] = deliver()
    shown = " ".join(name.split())
    assert mail["Subject"].strip() == f"Sign in to {shown}"
    assert [each.addr_spec for each in mail["From"].addresses] == ["chesssite@localhost"]
    assert (mail.recipients, mail["Bcc"]) == (["ann@example.org"], None)
    assert mail.get_content_type() == "text/plain"


def test_an_address_has_one_spelling():
    assert outbox.clean_address(" Ann+Club@Bücher.Example ") == "ann+club@xn--bcher-kva.example"


@pytest.mark.parametrize(
    "text",
    [
        *("", "ann", "ann@", "@example.org", "ann@localhost", "ann@[127.0.0.1]", "a b@example.org"),
        *("ann@example.org\r\nBcc: eve@example.org", "ann@example.org, eve@example.org"),
        *("Ann <ann@example.org>", '"a\rb"@example.org', "=?utf-8?q?eve?=@example.org"),
        *("ſam@example.org", "ann\0@example.org", "ann@\ud800.org", "a" * 60_000 + "@example.org"),  # noqa: RUF001
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_what_is_not_one_address_is_refused(text):
    with pytest.raises(ValidationError, match="not an e-mail address"):
        outbox.clean_address(text)


def test_whatever_passes_as_an_address_is_read_as_that_one_mailbox():
    random, passed = Random(1), 0
    for _n in range(3000):
        text = list("ann@example.org")
        for _m in range(random.randint(1, 3)):
            text.insert(random.randint(0, len(text)), random.choice('\r\n\0 ,;:<>()"\\@.+=?éA%'))
        try:
            email = outbox.clean_address("".join(text))
        except ValidationError:
            continue
        passed += 1
        assert getaddresses([email]) == [("", email)]
        assert outbox.clean_address(email) == email
    assert passed > 100


@pytest.mark.parametrize(
    ("url", "port"),
    [("smtp://h", 25), ("smtp+tls://h", 587), ("smtp+ssl://h", 465), ("smtp://h:9", 9)],
)
def test_the_port_follows_the_scheme(url, port):
    assert environment.email(url)["EMAIL_PORT"] == port


@pytest.mark.parametrize("url", ["mail.example.org", "smtp://", "http://h", "smtp://u:hun/ter2@h"])
def test_a_bad_url_is_refused_without_being_quoted(url):
    with pytest.raises(ValueError, match=r"must look like|percent-encode") as refusal:
        environment.email(url)
    assert "hun" not in str(refusal.value)


@pytest.mark.parametrize("text", ["club", "club@example.org\nBcc: eve@example.org"])
def test_a_bad_sender_is_refused(text):
    with pytest.raises(ValueError, match="must look like"):
        environment.sender(text)
