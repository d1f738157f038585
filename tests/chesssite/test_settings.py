"""What the operator writes: the environment, and ADDR:PORT."""

import runpy
import stat
from importlib.util import find_spec

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from chesssite.management.serving import parse_address
from tests.chesssite.test_commands import refusal


@pytest.fixture
def read_settings(monkeypatch, tmp_path):
    def read(**environment):
        defaults = {"CHESSSITE_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": ""}
        for name, value in (defaults | environment).items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(find_spec("chesssite.settings").origin)

    return read


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CHESSSITE_URL", "chess.example.org"),
        ("CHESSSITE_URL", "ftp://chess.example.org"),
        ("CHESSSITE_URL", "https://chess.example.org/club"),
        ("CHESSSITE_URL", "https://chess.example.org?club"),
        ("CHESSSITE_URL", "https://chess.example.org:port"),
        ("CHESSSITE_URL", "https://me@chess.example.org"),
        ("CHESSSITE_URL", "https://chess example.org"),
        ("CHESSSITE_URL", "https://["),
        ("CHESSSITE_TRUSTED_PROXIES", "proxy.example.org"),
        ("CHESSSITE_TRUSTED_NETWORKS", "192.0.2.0/33"),
        ("CHESSSITE_DATA_DIR", f"{__file__}/data"),
        ("CHESSSITE_DATA_DIR", "~no-such-user/data"),
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "mysql://127.0.0.1/chess"),
        ("DATABASE_URL", "postgres://127.0.0.1:port/chess"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DATABASE_URL", f"sqlite:///{__file__}/chess.sqlite3"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://127.0.0.1:port"),
    ],
    ids=lambda text: text.replace(__file__, "a-file"),
)
def test_a_bad_value_is_refused_by_name(read_settings, name, value):
    with pytest.raises(ImproperlyConfigured, match=name):
        read_settings(**{name: value})


@pytest.mark.parametrize("arguments", [["runserver"], ["serve"], ["kick", "ghost"]], ids=str)
def test_a_command_reports_a_bad_value_in_one_line(new_server, arguments):
    assert "CHESSSITE_URL" in refusal(new_server().manage(*arguments, CHESSSITE_URL="nonsense"))


def test_a_command_reports_a_damaged_database_in_one_line(new_server):
    server = new_server()
    (server.data_dir / "chesssite.sqlite3").write_text("not a database " * 100)
    assert "cannot be opened" in refusal(server.manage("kick", "ghost"))


@pytest.mark.parametrize(
    ("written", "url", "host"),
    [
        ("HTTPS://Chess.Example.org:443/", "https://chess.example.org", "chess.example.org"),
        ("http://[2001:db8::1]:8000", "http://[2001:db8::1]:8000", "[2001:db8::1]"),
        ("https://échecs.example", "https://xn--checs-9ra.example", "xn--checs-9ra.example"),
    ],
)
def test_the_public_address_is_spelled_as_a_browser_would(read_settings, written, url, host):
    settings = read_settings(CHESSSITE_URL=written)
    assert (settings["SITE_URL"], settings["ALLOWED_HOSTS"]) == (url, [host])
    assert settings["CSRF_TRUSTED_ORIGINS"] == [url]


def test_the_secret_key_is_generated_once_unless_it_is_given(read_settings):
    generated = read_settings()["SECRET_KEY"]
    assert len(generated) >= 50
    assert read_settings()["SECRET_KEY"] == generated
    assert read_settings(CHESSSITE_SECRET_KEY="$given")["SECRET_KEY"] == "$given"


def test_an_sqlite_database_elsewhere_is_private_too(read_settings, tmp_path):
    read_settings(DATABASE_URL=f"sqlite:///{tmp_path}/club.sqlite3")
    assert stat.S_IMODE((tmp_path / "club.sqlite3").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("8000", ("127.0.0.1", 8000)),
        ("0.0.0.0:80", ("0.0.0.0", 80)),
        ("localhost:8000", ("localhost", 8000)),
        ("[::1]:8000", ("::1", 8000)),
    ],
)
def test_the_address_to_listen_at_is_a_port_or_both(text, address):
    assert parse_address(text) == address


@pytest.mark.parametrize(
    "text", ["", "localhost", "65536", "-1", "a:b", "::1:80", "[::1", "²", "a:80/b"]
)
def test_anything_else_is_no_address(text):
    with pytest.raises(CommandError, match="not a port"):
        parse_address(text)
