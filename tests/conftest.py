import os

import pytest

pytest.register_assert_rewrite("tests.support", "benchmarks.faults")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs everything that a test may need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


def pytest_collection_modifyitems(config, items):
    """Another database changes nothing for the tests that do not use Django's."""

    def uses_it(item):
        fixtures = {"db", "transactional_db"} & set(item.fixturenames)
        return fixtures or item.get_closest_marker("django_db")

    if os.environ.get("TEST_DATABASE_URL"):
        config.hook.pytest_deselected(items=[item for item in items if not uses_it(item)])
        items[:] = filter(uses_it, items)


def pytest_addoption(parser):
    parser.addoption("--pgn", help="Replay this file's games over sockets, not generated ones.")


@pytest.fixture
async def site(transactional_db):
    from tests.support.site import Site

    async with Site() as site:
        yield site


@pytest.fixture
def quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def unthrottled(monkeypatch):
    """For a client in this process that plays far faster than any person."""
    from games.sockets import limits

    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(burst=100_000, per_second=100_000))
