"""Servers that are not quite one site: a copy, one without Redis, one cut off from the database."""

import asyncio

from tests.support.client import Client, fresh_name, log_in, play, start_game
from tests.support.server import Server

SERVERS = ["serve"]


def beside(cluster, folder, **differences):
    first = cluster.servers[0].environment
    shared = {name: first[name] for name in ("DATABASE_URL", "REDIS_URL", "CHESSSITE_SECRET_KEY")}
    return Server(folder, "serve", **shared | differences)


async def test_a_restored_copy_on_the_same_redis_does_not_play_in_the_originals_games(
    cluster, tmp_path
):
    [original] = cluster.servers
    white, black = await log_in(original), await log_in(original)
    await start_game(white, black)
    copy = beside(cluster, tmp_path, DATABASE_URL="")
    assert original.manage("backup", str(tmp_path / "backup")).returncode == 0
    assert copy.manage("restore", str(tmp_path / "backup")).returncode == 0
    with copy:
        twin = await log_in(copy, token=white.token)
        assert (await twin.try_move("a2a3"))["error"] is None
        await asyncio.sleep(0.5)  # for the broadcast, had it been heard
        assert (await play(white, black, "e2e4"))["ply"] == 1


def test_servers_with_and_without_redis_refuse_each_other(cluster, tmp_path):
    refused = cluster.servers[0].manage("serve", "127.0.0.1:0", REDIS_URL="")
    assert "Another server is already running" in refused.stderr
    with beside(cluster, tmp_path, DATABASE_URL="", REDIS_URL="") as alone:
        refused = alone.manage("serve", "127.0.0.1:0", REDIS_URL=cluster.redis.url)
        assert "Another server is already running" in refused.stderr


async def test_a_worker_cut_off_from_the_database_sends_its_players_to_the_others(
    cluster, tmp_path
):
    cluster.database.sql("CREATE ROLE far LOGIN SUPERUSER")
    url = cluster.database.url.replace("//chess@", "//far@")
    with beside(cluster, tmp_path, DATABASE_URL=url) as far:
        white, black = await log_in(far), await log_in(cluster.servers[0])
        await start_game(white, black, clock={"initial": 60, "increment": 0})
        await play(white, black, "e2e4", "e7e5")
        cluster.database.sql("ALTER ROLE far NOLOGIN")
        cluster.database.sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'far'"
        )
        assert await white.closed() == (1013, "try again later")
        white = await log_in(cluster.servers[0], token=white.token)
        assert (await white.try_move("g1f3"))["error"] is None


async def test_an_addresss_budget_of_new_guests_is_shared_by_all_servers(cluster, tmp_path):
    async def is_let_in(server):
        client = await Client.connect(server.socket_url)
        result = await client.try_login(username=fresh_name())
        await client.close()
        return result["error"] is None

    with (
        beside(cluster, tmp_path / "first", CHESSSITE_TRUSTED_NETWORKS="") as first,
        beside(cluster, tmp_path / "second", CHESSSITE_TRUSTED_NETWORKS="") as second,
    ):
        let_in = [await is_let_in(server) for server in (first, second) * 90]
    assert all(let_in[:150])
    assert not all(let_in)


def test_an_operators_slips_get_a_line_and_spare_the_last_backup(cluster, tmp_path):
    [server] = cluster.servers
    last = tmp_path / "last.backup"
    last.touch()
    elsewhere = {"DATABASE_URL": "", "CHESSSITE_DATA_DIR": str(tmp_path / "mistyped")}
    read_only = f"{cluster.database.url}?options=-c%20default_transaction_read_only%3Don"
    for arguments, environment, cause in [
        (["backup", str(last)], elsewhere, "is empty"),
        (["backup", str(last)], {"DATABASE_URL": f"{cluster.database.url}x"}, "does not exist"),
        (["serve", "127.0.0.1:0"], {"DATABASE_URL": read_only}, "read-only"),
        (["serve", "127.0.0.1:0"], {"REDIS_URL": f"{cluster.redis.url}?foo=1"}, "REDIS_URL"),
    ]:
        done = server.manage(*arguments, **environment)
        assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
        assert "Traceback" not in done.stderr
    assert last.read_bytes() == b""
