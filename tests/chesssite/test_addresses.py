"""Host, Origin, proxies and the limit on connecting."""

import socket
import time

import pytest

from tests.chesssite.wire import (
    PUBLIC_HOST,
    Wire,
    fetch,
    frame,
    handshake,
    head,
    join_as_guest,
    packet,
    status_of,
)

PUBLIC = {"Host": PUBLIC_HOST}
HTTPS = PUBLIC | {"X-Forwarded-Proto": "https", "Origin": f"https://{PUBLIC_HOST}"}


def page_and_socket(server, host):
    headers = {"Host": host}
    return status_of(server, head(headers=headers)), status_of(server, handshake(headers))


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST:8000", "192.0.2.7:8000", "[2001:db8::1]:8000", "[::1]"]
)
def test_by_default_localhost_and_any_address_are_served(server, host):
    assert page_and_socket(server, host) == (200, 101)


def test_by_default_the_machines_own_name_is_served(server):
    assert page_and_socket(server, socket.gethostname()) == (200, 101)


@pytest.mark.parametrize("host", [PUBLIC_HOST, "127.0.0.1.example.org", "localhost.example.org"])
def test_by_default_other_names_are_refused(server, host):
    assert page_and_socket(server, host) == (400, 403)
    assert "CHESSSITE_URL" in fetch(server, "/", {"Host": host}).text


def test_with_a_public_address_only_that_name_is_served(proxied):
    assert page_and_socket(proxied, PUBLIC_HOST) == (200, 101)
    for host in ("localhost", "127.0.0.1", f"www.{PUBLIC_HOST}"):
        assert page_and_socket(proxied, host) == (400, 403)


def cookie_identifies(server, joined, headers):
    cookie = {"Cookie": f"sessionid={joined.cookies['sessionid']}"}
    with Wire.open(server, cookie | headers) as wire:
        return wire.login()["error"] is None


def test_the_cookie_identifies_a_socket_only_from_our_own_origin(server):
    joined = join_as_guest(server)
    host = f"127.0.0.1:{server.port}"
    origins = [
        *(f"http://{host}", None, "null", f"https://{host}", "http://127.0.0.1"),
        *(f"http://127.0.0.1:{server.port - 1}", f"http://localhost:{server.port}"),
    ]
    believed = [
        o for o in origins if cookie_identifies(server, joined, {"Host": host, "Origin": o})
    ]
    assert believed == [f"http://{host}"]


def test_on_an_https_site_the_cookie_needs_an_https_origin(proxied):
    joined = join_as_guest(proxied, HTTPS)
    assert cookie_identifies(proxied, joined, HTTPS)
    assert not cookie_identifies(proxied, joined, PUBLIC | {"Origin": f"http://{PUBLIC_HOST}"})


@pytest.mark.parametrize("origin", ["https://example.org", "null", "file://", "app://chess"])
def test_any_origin_may_log_in_by_packet(server, origin):
    with Wire.open(server, {"Origin": origin}) as wire:
        assert wire.login(watchOnly=True)["error"] is None


def test_an_https_site_has_secure_cookies_and_hsts(proxied):
    joined = join_as_guest(proxied, HTTPS)
    assert {c.name: c.secure for c in joined.cookies.jar} == {"csrftoken": True, "sessionid": True}
    assert joined.headers["strict-transport-security"] == "max-age=31536000"


def test_an_https_site_has_hsts_even_if_its_proxy_does_not_forward_the_scheme(proxied):
    assert "strict-transport-security" in fetch(proxied, "/", PUBLIC).headers


def test_a_plain_site_has_neither(server):
    joined = join_as_guest(server)
    assert {c.secure for c in joined.cookies.jar} == {False}
    assert "strict-transport-security" not in joined.headers


def believes_forwarded_https(server):
    """On a page, and on a socket."""
    https = {"Host": "127.0.0.1", "Origin": "https://127.0.0.1", "X-Forwarded-Proto": "https"}
    return (
        join_as_guest(server, https).is_redirect,
        cookie_identifies(server, join_as_guest(server), https),
    )


def test_the_forwarded_scheme_is_believed_from_a_trusted_proxy_only(server, hasty, new_server):
    assert believes_forwarded_https(server) == believes_forwarded_https(hasty) == (False, False)
    with new_server(*server.command, CHESSSITE_TRUSTED_PROXIES="127.0.0.0/8") as behind_proxy:
        assert believes_forwarded_https(behind_proxy) == (True, True)


def refusal(server, headers):
    """How a new socket is closed, or None if it is let in."""
    with Wire.open(server, headers) as wire:
        # A socket that was let in answers these with 1008, having touched no database.
        wire.send(packet("LoginC2S", username=7) * 5 + frame())
        closed = wire.closed()
    return None if closed[0] == 1008 else closed


def sockets_let_in(server, headers_for, *, at_most=3000):
    for count in range(at_most):
        if closed := refusal(server, headers_for(count)):
            assert closed == (1013, "rate limited")
            return count
    return at_most


def forwarded(addresses):
    return PUBLIC | {"X-Forwarded-For": addresses}


def test_an_address_may_open_300_sockets_at_once_and_then_10_a_second(proxied):
    began = time.monotonic()
    # The proxy adds the last address. Those before it are the client's own claims.
    count = sockets_let_in(proxied, lambda n: forwarded(f"198.51.100.{n % 256}, 203.0.113.1"))
    assert 300 <= count <= 301 + 10 * (time.monotonic() - began)
    assert refusal(proxied, forwarded("203.0.113.2")) is None
    time.sleep(0.2)
    assert refusal(proxied, forwarded("203.0.113.1")) is None


def test_a_trusted_network_may_open_any_number(proxied):
    assert sockets_let_in(proxied, lambda _n: forwarded("198.51.100.1"), at_most=500) == 500


def test_the_forwarded_address_is_not_believed_from_anyone_else(hasty):
    assert sockets_let_in(hasty, lambda _n: {"X-Forwarded-For": "198.51.100.1"}) < 3000
    time.sleep(1)  # for the next test's sockets
