"""Reads the operator's variables. A bad value raises ImproperlyConfigured, naming its variable."""

import os
import re
import shlex
import shutil
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from chesssite import datadir

T = TypeVar("T")

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
DEFAULT_PORTS = {"http": 80, "https": 443}


def read(variable: str, parse: Callable[[str], T]) -> T:
    """`parse` is given "" for a variable that is not set."""
    with blaming(variable):
        return parse(os.environ.get(variable, "").strip())


@contextmanager
def blaming(variable: str) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, ValueError) as error:
        raise ImproperlyConfigured(f"{variable}: {error}") from None


def data_dir(text: str) -> Path:
    return Path(text or user_data_path("chesssite")).expanduser().resolve()


def networks(text: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(item, strict=False) for item in text.replace(",", " ").split()]


def origin(text: str) -> str:
    """Spelled as a browser spells it, so that the two compare equal."""
    if not text:
        return ""
    url = urlsplit(text)
    if not re.fullmatch(r"(?i)https?://[\w.:\[\]-]+/*", text) or not url.hostname:
        raise ValueError(f"it must look like https://chess.example.org, not {text!r}")
    host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
    port = "" if url.port in (None, DEFAULT_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


def database(text: str) -> dict[str, Any] | None:
    if not text:
        return None
    # It warns of an unknown engine, which is refused below.
    with warnings.catch_warnings(action="ignore"), _not_quoting_the_url():
        config: dict[str, Any] = environ.Env.db_url_config(text)
    if config.get("ENGINE") == SQLITE and config["NAME"] != ":memory:":
        datadir.private_file(Path(config["NAME"]))
    elif config.get("ENGINE") != POSTGRESQL:
        raise ValueError("it must look like postgres://user@host/name or sqlite:////path/to/file")
    return config


def command(text: str) -> list[str]:
    """A program's name or path, with any arguments quoted as in a shell."""
    if not text:
        return []
    program, *arguments = [text] if shutil.which(text) else shlex.split(text)
    path = shutil.which(os.path.expanduser(program))  # noqa: PTH111, as Path would drop a "./"
    if path is None:
        raise ValueError(f"there is no program {program!r} that can be run")
    return [str(Path(path).absolute()), *arguments]


def redis_url(text: str) -> str:
    with _not_quoting_the_url():
        url = urlsplit(text)
        port = url.port
    if text and (url.scheme not in ("redis", "rediss", "unix") or port == 0):
        raise ValueError("it must look like redis://host:6379/0")
    if text:
        from redis.asyncio import ConnectionPool  # slow to import, and most sites have no Redis

        try:
            ConnectionPool.from_url(text).make_connection()  # type: ignore[no-untyped-call]
        except (TypeError, ValueError):
            raise ValueError("Redis's client does not understand the options after its ?") from None
    return text


def email(text: str) -> dict[str, Any]:
    """Django's EMAIL_ settings, or none."""
    if not text:
        return {}
    with _not_quoting_the_url():
        scheme = urlsplit(text).scheme
        config = environ.Env.email_url_config(text) if scheme in environ.Env.EMAIL_SCHEMES else {}
    if not config or (scheme.startswith("smtp") and not config["EMAIL_HOST"]):
        raise ValueError("it must look like smtp+tls://user:password@host:587")
    usual_port = 465 if config.get("EMAIL_USE_SSL") else 587 if config.get("EMAIL_USE_TLS") else 25
    return {"EMAIL_PORT": usual_port} | {name: each for name, each in config.items() if each}


def sender(text: str) -> str:
    if text and not (text.isprintable() and re.fullmatch(r"[!-~]+@[\w.-]+", parseaddr(text)[1])):
        raise ValueError("it must look like club@example.org or Chess Club <club@example.org>")
    return text


def token(text: str) -> str:
    if text and not re.fullmatch(r"[!-~]{16,}", text):
        raise ValueError("it must be 16 or more ASCII characters, with no spaces")
    return text


@contextmanager
def _not_quoting_the_url() -> Iterator[None]:
    """urllib's message would quote the piece of a password that it took for a port."""
    try:
        yield
    except ValueError:
        raise ValueError(
            "its host or port cannot be read. In a password, percent-encode / ? # [ and ]"
        ) from None
