from tests.games.tournaments.conftest import quick_pairing  # noqa: F401 (a fixture)
