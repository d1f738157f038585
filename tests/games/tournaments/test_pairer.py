import sys

import pytest
from msgspec.structs import replace

from games.rules.game import Refusal
from games.rules.tournaments import pairing
from games.rules.tournaments.sheet import Bye
from games.tournaments import pairer
from tests.games.rules.tournaments.sheets import apart, changed, sheet_of


def test_the_process_gives_the_same_pairing():
    sheet = changed(sheet_of(8, "1 5 1-0, 6 2 +/-, 3 7 0-1, 4 pairing"), 8, requested={2: Bye.HALF})
    sheet = replace(sheet, apart=apart((1, 7)))
    assert pairer.next_round(sheet) == pairing.next_round(sheet)


def test_the_process_gives_its_reason():
    with pytest.raises(Refusal, match="have all played each other"):
        pairer.next_round(sheet_of(2, "1 2 1-0"))


@pytest.mark.parametrize(
    ("program", "limit_s", "message"),
    [
        ("import time; time.sleep(60)", 0.1, "No pairing was found within"),
        ("raise SystemExit('broken')", 60, "The pairing program failed"),
        ("print('nonsense')", 60, "The pairing program failed"),
    ],
)
def test_a_process_that_hangs_or_fails_is_a_refusal(monkeypatch, program, limit_s, message):
    monkeypatch.setattr(pairer, "COMMAND", (sys.executable, "-c", program))
    monkeypatch.setattr(pairer, "TIME_LIMIT_S", limit_s)
    with pytest.raises(Refusal, match=message):
        pairer.next_round(sheet_of(4))
