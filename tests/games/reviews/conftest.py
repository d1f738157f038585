import pytest

from games.bots.chess import programs
from games.reviews import reviewer
from tests.games.reviews.reviewing import Desk


@pytest.fixture
def ordinary_priority(monkeypatch):
    """Other tests keep every core busy, and would starve an idle process."""
    monkeypatch.setattr(reviewer, "when_idle", lambda program: program)


@pytest.fixture
async def desk(site, ordinary_priority):
    return await Desk(site).open()


@pytest.fixture
def use_engines(monkeypatch):
    def use(*engines):
        found = [getattr(each, "program", each) for each in engines]
        monkeypatch.setattr(programs, "available", lambda _own: found)

    return use


@pytest.fixture(params=["stockfish", "sunfish"])
def real_engine(request, use_engines):
    program = getattr(programs, request.param)()
    if program is None:
        pytest.skip(f"{request.param} is not installed")
    use_engines(program)
    return request.param
