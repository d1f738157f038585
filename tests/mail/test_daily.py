import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.mail import subscriptions
from accounts.models import Letter, Subscription, User
from games.puzzles import mail
from tests.support.puzzles import BACK_RANK, opening_three_one, set_daily


@pytest.fixture
def at(monkeypatch):
    """Sets the clock to an hour of tomorrow, or of a later day."""
    midnight = timezone.now().replace(hour=0, minute=0) + timedelta(days=1)

    def at(hour):
        monkeypatch.setattr(timezone, "now", lambda: midnight + timedelta(hours=hour))

    return at


def subscriber(name, state="active", **fields):
    user = User.objects.create_user(name, is_active=name != "banned")
    return Subscription.objects.create(
        user=user, email=f"{name}@example.org", state=state, **fields
    )


def test_active_subscribers_get_one_mail_a_day_with_a_way_out(db, deliver, at, client):
    subscriber("ann")
    subscriber("banned")
    subscriber("paused", daily=False)
    subscriber("pending", state="pending")
    at(6)
    set_daily("chess", BACK_RANK)
    set_daily("backgammon", opening_three_one())
    assert mail.queue_some() == 0
    at(7)
    assert [mail.queue_some(), mail.queue_some()] == [1, 0]
    (sent,) = deliver()
    assert sent.recipients == ["ann@example.org"]
    assert "for White.\nhttp://testserver/puzzles/\n" in sent.get_content().replace("\r", "")
    assert "best play of 3-1" in sent.get_content()
    assert mail.queue_some() == 0

    at(31)
    assert mail.queue_some() == 1
    way_out = sent["List-Unsubscribe"].strip(" <>")
    assert client.post(way_out, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert deliver() == []


def test_a_mail_that_missed_its_day_is_dropped(db, deliver, at):
    subscriber("ann")
    at(23)
    assert mail.queue_some() == 1
    at(25)
    assert deliver() == []


def test_workers_share_the_list_a_few_at_a_time(transactional_db, deliver, at, monkeypatch):
    monkeypatch.setattr(subscriptions, "QUEUED_AT_ONCE", 4)
    emails = [subscriber(f"reader{number}").email for number in range(7)]
    at(7)
    together = threading.Barrier(3)

    def work():
        subscriptions.queue_daily(lambda day: {"dice": [together.wait(30), 1]})
        connection.close()

    workers = [threading.Thread(target=work) for _worker in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert sorted(Letter.objects.values_list("email", flat=True)) == emails
    Subscription.objects.update(mailed_on=None)
    assert mail.queue_some() == 0  # until the outbox has room
    assert len(deliver()) == 7
    assert mail.queue_some() == 4
