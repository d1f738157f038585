import pytest

from tests.accounts.visiting import visiting
from tests.support.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("accounts")) as server:
        yield server


@pytest.fixture
async def site(server):
    async with visiting(server) as site:
        yield site
