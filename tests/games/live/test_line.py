from unittest import mock

import psycopg
import pytest
from django.db import OperationalError

from games.live.line import Unavailable, guarded


def failure(cause):
    error = OperationalError()
    error.__cause__ = cause
    return error


def test_the_loser_of_a_deadlock_tries_again():
    call = mock.Mock(side_effect=[failure(psycopg.errors.DeadlockDetected()), "done"])
    assert guarded(call) == "done"


def test_what_may_have_been_stored_is_not_tried_again(transactional_db):
    call = mock.Mock(side_effect=[failure(psycopg.errors.AdminShutdown()), "done"])
    with pytest.raises(Unavailable):
        guarded(call)
