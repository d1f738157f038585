from contextlib import contextmanager

import pytest

from games.rules.game import Refusal
from games.rules.tournaments import pairing
from games.tournaments import pairer
from tests.games.tournaments.events import everything


@pytest.fixture
def quick_pairing(monkeypatch):
    """The same pairing, without the time that its own process takes to start."""
    monkeypatch.setattr(pairer, "next_round", pairing.next_round)


@pytest.fixture
def refused():
    @contextmanager
    def check(why):
        before = everything()
        with pytest.raises(Refusal, match=why):
            yield
        assert everything() == before

    return check
