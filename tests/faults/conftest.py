import pytest

from benchmarks.faults.cluster import running


@pytest.fixture(scope="module")
def shared_cluster(request, tmp_path_factory):
    """Of the module's SERVERS, with its ENVIRONMENT."""
    commands = getattr(request.module, "SERVERS", ["serve", "runserver"])
    environment = getattr(request.module, "ENVIRONMENT", {})
    with running(tmp_path_factory.mktemp("cluster"), *commands, **environment) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    for server in shared_cluster.servers:
        if server.process.poll() is not None:  # a test that failed has left it down
            server.start()
    yield shared_cluster
    shared_cluster.check_logs()
