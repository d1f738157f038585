from itertools import count

import pytest

from games.bots import pool
from games.bots.chess import programs
from games.bots.chess.uci import UciEngine
from games.bots.pool import Pool
from tests.games.bots.engines import Fake


@pytest.fixture(autouse=True)
def patient_with_a_loaded_machine(monkeypatch):
    monkeypatch.setattr(pool, "OVERRUN_S", 30)
    monkeypatch.setattr(pool, "START_TIMEOUT_S", 30)


@pytest.fixture
def fake(tmp_path):
    numbers = count()
    return lambda manner, *script: Fake(manner, tmp_path / f"engine-{next(numbers)}.log", *script)


@pytest.fixture
async def new_pool():
    pools = []

    def new(*engines, kind=UciEngine, **options):
        pools.append(Pool(kind, [getattr(each, "program", each) for each in engines], **options))
        return pools[-1]

    yield new
    for each in pools:
        await each.stop()


@pytest.fixture(params=["stockfish", "sunfish"])
def real_pool(request, new_pool):
    program = getattr(programs, request.param)()
    if program is None:
        remedy = "apt install stockfish" if request.param == "stockfish" else "make install"
        pytest.skip(f"{request.param} is not installed: {remedy}")
    return new_pool(program)
