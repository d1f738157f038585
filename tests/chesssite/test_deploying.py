"""The files in deploy/, and Django's checks of a public site."""

import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.chesssite.wire import PUBLIC_HOST, fetch
from tests.support import services
from tests.support.certificates import certify
from tests.support.client import Client, play, start_game
from tests.support.server import Server, free_port

DEPLOY = Path(__file__).parents[2] / "deploy"
UNIT = (DEPLOY / "chesssite.service").read_text()
VISITOR = "127.0.0.7"  # loopback, but not the proxy's address
# What Debian's nginx.conf is to ours, with every path in the test's folder.
MAIN_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include chesssite.conf;
}
"""


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or pytest.skip(f"{name} is not installed")


def substituted(text, replacements):
    for old, new in replacements.items():
        assert old in text, old
        text = text.replace(old, new)
    return text


@contextmanager
def nginx(folder, server, plain_port, tls_port):
    chain, _key = certify(folder)
    replacements = {
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "listen 443 ssl;": f"listen 127.0.0.1:{tls_port} ssl;",
        "listen [::]:80;": "",
        "listen [::]:443 ssl;": "",
        f"/etc/letsencrypt/live/{PUBLIC_HOST}": str(folder),
    }
    ours = substituted((DEPLOY / "nginx.conf").read_text(), replacements)
    (folder / "chesssite.conf").write_text(ours)
    (folder / "nginx.conf").write_text(MAIN_CONFIGURATION)
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", tls_port)):
                    break
                time.sleep(0.05)
            yield ssl.create_default_context(cafile=chain)
        finally:
            process.terminate()


async def test_pages_and_sockets_work_through_nginx_with_the_units_command(tmp_path, new_server):
    plain_port, tls_port, token = free_port(), free_port(), "only-for-prometheus"
    origin = f"https://127.0.0.1:{tls_port}"
    _program, *arguments, _address = shlex.split(re.search(r"^ExecStart=(.*)", UNIT, re.M)[1])
    environment = {
        "CHESSSITE_URL": origin,
        "CHESSSITE_TRUSTED_PROXIES": re.search(r"CHESSSITE_TRUSTED_PROXIES=(\S+)", UNIT)[1],
        "CHESSSITE_METRICS_TOKEN": token,
    }
    with (
        services.redis() as redis_url,
        new_server(*arguments, REDIS_URL=redis_url, **environment) as server,
        nginx(tmp_path, server, plain_port, tls_port) as tls,
    ):

        def connect(**options):
            url = f"wss://127.0.0.1:{tls_port}/ws/chess/"
            return Client.connect(url, ssl=tls, local_addr=(VISITOR, 0), **options)

        async with httpx.AsyncClient(base_url=origin, verify=tls, trust_env=False) as browser:
            plain = await browser.get(f"http://127.0.0.1:{plain_port}/games/?page=2")
            assert plain.headers["location"] == f"https://{PUBLIC_HOST}/games/?page=2"
            page = await browser.get("/accounts/guest/")
            assert "max-age" in page.headers["strict-transport-security"]
            script = await browser.get(re.search(r'src="(/static/[^"]+)"', page.text)[1])
            assert (script.status_code, script.headers["content-encoding"]) == (200, "gzip")
            form = {"name": "anna", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            joined = await browser.post("/accounts/guest/", data=form, headers={"Origin": origin})
            assert joined.is_redirect
            bearer = {"Authorization": f"Bearer {token}"}
            assert (await browser.get("/metrics", headers=bearer)).status_code == 404
            link = re.search(r"/setup/\S+", server.log)[0]
            assert (await browser.get(link)).status_code == 200

        headers = {"Cookie": f"sessionid={joined.cookies['sessionid']}"}
        white = await (await connect(origin=origin, additional_headers=headers)).login(
            username=None, extended=True
        )
        assert white.name == "anna"
        black = await (await connect()).login(extended=True)
        await start_game(white, black)
        assert (await play(white, black, "e2e4", "e7e5"))["ply"] == 2

        headers["X-Forwarded-For"] = "203.0.113.9"
        foreign = await connect(origin="https://example.org", additional_headers=headers)
        assert (await foreign.try_login())["error"]
        assert f"Refused a login from {VISITOR}:" in server.log
        for client in (white, black, foreign):
            await client.close()
    assert "/setup/" not in (tmp_path / "access.log").read_text()


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "chesssite.service"
    unit.write_text(substituted(UNIT, {"/opt/chesssite/bin/chesssite": sys.executable}))
    command = [program("systemd-analyze"), "verify", unit]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "chesssite.service" not in result.stderr  # a misspelt line is only a warning


def test_an_https_site_passes_djangos_deployment_checks(tmp_path):
    site = Server(tmp_path, CHESSSITE_URL=f"https://{PUBLIC_HOST}")
    result = site.manage("check", "--deploy", "--fail-level", "WARNING")
    assert (result.returncode, result.stderr) == (0, "")


def test_an_https_site_redirects_only_when_its_proxy_says_the_visit_is_plain(proxied):
    def visit(path, **headers):
        return fetch(proxied, path, {"Host": PUBLIC_HOST, **headers})

    plain = {"X-Forwarded-Proto": "http"}
    assert visit("/?a=1", **plain).headers["location"] == f"https://{PUBLIC_HOST}/?a=1"
    assert visit("/healthz", **plain).status_code == 200
    assert visit("/", **{"X-Forwarded-Proto": "https"}).status_code == 200
    assert visit("/").status_code == 200
