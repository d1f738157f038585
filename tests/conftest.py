import os

import pytest

pytest.register_assert_rewrite("tests.support")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs everything that a test may need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


def pytest_addoption(parser):
    parser.addoption("--pgn", help="Replay this file's games over sockets, not generated ones.")


@pytest.fixture
async def site(transactional_db):
    from tests.support.site import Site

    async with Site() as site:
        yield site
