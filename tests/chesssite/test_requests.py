"""Pages, static files, and requests that are not what they should be."""

import re
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest

from tests.chesssite.wire import Wire, fetch, handshake, head, packet, status_of


def test_healthz_answers_under_any_host_and_is_never_cached(server):
    response = fetch(server, "/healthz", {"Host": "balancer.invalid"})
    assert (response.status_code, response.headers["cache-control"]) == (200, "no-store")


def test_the_home_page_and_its_files_are_revalidated_by_etag(server):
    files = re.findall(r'"(/static/[^"]+\.(?:js|css))"', fetch(server).text)
    assert {path.rpartition(".")[2] for path in files} == {"js", "css"}
    for path in ["/", *files, "/static/admin/css/base.css"]:
        response = fetch(server, path)
        assert response.status_code == 200, path
        assert "no-cache" in response.headers["cache-control"], path
        again = fetch(server, path, {"If-None-Match": response.headers["etag"]})
        # The page has a form, whose CSRF token is masked afresh each time.
        assert again.status_code == (200 if path == "/" else 304)


def test_scripts_go_out_compressed(server):
    response = fetch(server, "/static/game.js", {"Accept-Encoding": "gzip"})
    assert response.headers["content-encoding"] == "gzip"
    assert "javascript" in response.headers["content-type"]


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/nowhere"])
def test_pages_allow_only_our_own_scripts(server, path):
    policy = fetch(server, path).headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_debug_is_off(server):
    response = fetch(server, "/nowhere")
    assert response.status_code == 404
    assert "URLconf" not in response.text


def test_a_client_cannot_move_the_sites_root(server):
    assert "/elsewhere" not in fetch(server, "/", {"Daphne-Root-Path": "/elsewhere"}).text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Content-Length": 10**10}, 413),
        ({"Content-Length": 10**10, "Expect": "100-continue"}, 413),
        ({"Transfer-Encoding": "chunked"}, 411),
    ],
)
def test_a_body_that_may_be_too_big_is_refused_before_it_is_sent(server, headers, status):
    assert status_of(server, head("POST /accounts/login/ HTTP/1.1", headers)) == status


def test_a_client_that_sends_too_big_a_body_anyway_reads_the_refusal(server):
    assert fetch(server, "/accounts/login/", method="POST", content=bytes(10**7)).status_code == 413


def test_a_refused_body_is_not_read_as_the_next_request(server):
    request = head("POST / HTTP/1.1", {"Content-Length": 10**10}) + head("GET /healthz HTTP/1.1")
    with Wire(server, request) as wire:
        assert wire.status() == 413
        wire.socket.shutdown(socket.SHUT_WR)
        assert b"200 OK" not in wire.rest()


@pytest.mark.parametrize("next_request", [head(), handshake()], ids=["a page", "a socket"])
def test_the_first_of_two_pipelined_requests_is_answered(server, next_request):
    assert status_of(server, head() + next_request) == 200


def test_one_connection_serves_request_after_request(server):
    with Wire(server, b"") as wire:
        for _n in range(20):  # together, more than one head may be
            wire.send(head("HEAD /static/site.css HTTP/1.1", {"Cookie": "a" * 8000}))
            assert wire.status() == 200
        wire.send(handshake())
        assert wire.status() == 101


def test_a_request_may_follow_a_files_last_byte_at_once(server):
    with closing(HTTPConnection(server.url.removeprefix("http://"), timeout=20)) as connection:
        for _n in range(20):
            connection.request("GET", "/static/site.css")
            response = connection.getresponse()
            assert len(response.read()) == int(response.headers["content-length"]) > 0


def test_an_endless_header_is_cut_off(server):
    with Wire(server, b"GET / HTTP/1.1\r\nCookie: ") as wire, pytest.raises(ConnectionError):
        wire.send(b"a" * 50_000_000)


def get(target, headers=None):
    return head(f"GET {target} HTTP/1.1", headers)


def post(content_type, body):
    headers = {
        "Content-Type": content_type,
        "Content-Length": len(body),
        "Cookie": f"csrftoken={'a' * 32}",
    }
    return head("POST /accounts/login/ HTTP/1.1", headers) + body


ODD = {
    "not HTTP": b"\x16\x03\x01\x02\x00\x01\r\n\r\n",
    "HTTP/2": b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
    "HTTP/1.0 with no host": b"GET / HTTP/1.0\r\n\r\n",
    "an unknown method": head("BREW / HTTP/1.1"),
    "OPTIONS *": head("OPTIONS * HTTP/1.1"),
    "CONNECT": head("CONNECT 127.0.0.1 HTTP/1.1"),
    "an absolute target": get("http://127.0.0.1"),
    "a broken absolute target": get("http://[/"),
    "a relative target": get("games"),
    "a NUL in the path": get("/%00"),
    "a NUL in a file's name": get("/static/%00"),
    "a long file name": get("/static/" + "a" * 5000),
    "a path that is not UTF-8": get("/%ff"),
    "a raw byte in the path": get("/\xff"),
    "a raw byte in the query": get("/?\xff"),
    "a query that is not UTF-8": get("/accounts/login/?next=%ff%00"),
    "too many parameters": get("/accounts/login/?" + "a&" * 2000),
    "a page request for the socket": get("/ws/chess/"),
    "an upgrade to something else": get("/", {"Connection": "Upgrade", "Upgrade": "h2c"}),
    "a negative length": get("/", {"Content-Length": -1}),
    "a length in words": get("/", {"Content-Length": "ten"}),
    "a length of many digits": get("/", {"Content-Length": "0" * 5000}),
    "an impossible range": get("/static/site.css", {"Range": "bytes=9999999-1"}),
    "an unknown charset": get("/?a=%ff", {"Content-Type": "text/plain; charset=nonsense"}),
    "a charset that is not text": get(
        "/accounts/login/?a=%ff", {"Content-Type": "a/b; charset=hex"}
    ),
    "a parameter in an unknown charset": get("/", {"Content-Type": "a/b; c*=nonsense'en'%ff"}),
    "two types": get("/", {"Content-Type": "a/b", "content-type": "a/b; c*=nonsense'en'%ff"}),
    "two hosts": get("/", {"host": "example.org"}),
    "a form with no boundary": post("multipart/form-data", b"x"),
    "a form that is not UTF-8": post("application/x-www-form-urlencoded", b"\xff=\xff"),
    "a form in another charset": post("application/x-www-form-urlencoded; charset=cp1252", b"a=b"),
    **{
        f"a raw byte in {name}": get(path, {name: "\xff["})
        for path, names in {
            "/": ("Host", "Cookie", "Accept-Language", "Referer", "Daphne-Root-Path", "X-\xff"),
            "/static/site.css": ("If-Modified-Since", "If-None-Match", "Range", "Accept-Encoding"),
        }.items()
        for name in names
    },
}


@pytest.mark.parametrize("request_bytes", ODD.values(), ids=ODD)
def test_an_odd_request_is_no_server_error(server, request_bytes):
    assert (status_of(server, request_bytes) or 400) < 500


@pytest.mark.parametrize("path", ["/static/../settings.py", "/static/%2e%2e/settings.py"])
def test_static_paths_stay_in_their_folder(server, path):
    assert status_of(server, get(path)) == 404


REFUSED_HANDSHAKES = {
    "no key": handshake({"Sec-WebSocket-Key": None}),
    "a short key": handshake({"Sec-WebSocket-Key": "abc"}),
    "a raw byte in the key": handshake({"Sec-WebSocket-Key": "\xff" * 22 + "=="}),
    "an unknown version": handshake({"Sec-WebSocket-Version": 99}),
    "no version": handshake({"Sec-WebSocket-Version": None}),
    "no Connection": handshake({"Connection": None}),
    "no Host": handshake({"Host": None}),
    "a broken Host": handshake({"Host": "[::1:x"}),
    "POST": handshake().replace(b"GET", b"POST"),
    "an unknown path": handshake(path="/ws/draughts/"),
    "a NUL in the path": handshake(path="/ws/chess/%00"),
    "a raw byte in the path": handshake(path="/\xff"),
    "a broken absolute target": handshake(path="http://[/"),
}


@pytest.mark.parametrize("request_bytes", REFUSED_HANDSHAKES.values(), ids=REFUSED_HANDSHAKES)
def test_a_malformed_handshake_is_refused(server, request_bytes):
    assert 400 <= (status_of(server, request_bytes) or 400) < 500


@pytest.mark.parametrize(
    "name",
    ["Origin", "Cookie", "Sec-WebSocket-Protocol", "Sec-WebSocket-Extensions", "Daphne-Root-Path"],
)
@pytest.mark.parametrize("value", ["", "\xff", "http://[", 'a="; ;=,'])
def test_an_odd_header_in_a_handshake_is_no_server_error(server, name, value):
    assert status_of(server, handshake({name: value})) in (101, 400)


async def test_clients_that_hang_up_or_talk_mid_handshake_disturb_nobody(server, guest):
    bystander = await guest(server)
    upload = post("application/x-www-form-urlencoded", b"a=b")
    for start in (handshake()[:40], handshake(), handshake(path="/x"), head(), upload[:-1]):
        for more in (b"", packet("PingC2S"), handshake()):
            with Wire(server, start + more), Wire(server, start) as wire, suppress(ConnectionError):
                wire.send(more)
    assert await bystander.drain() == []
