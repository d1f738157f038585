"""Settings come from the environment, and none is required. docs/running.md lists them."""

import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from chesssite import datadir

django_stubs_ext.monkeypatch()
env = environ.Env()


def _networks(variable: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(item.strip(), strict=False) for item in env.list(variable, default=[])]
    except ValueError as error:
        raise ImproperlyConfigured(f"{variable}: {error}") from None


BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.str("CHESSSITE_DATA_DIR", "") or user_data_path("chesssite"))
DATA_DIR = DATA_DIR.expanduser().resolve()
# Not through django-environ, which would take a key that starts with "$" for another variable's name.
SECRET_KEY = os.environ.get("CHESSSITE_SECRET_KEY") or datadir.secret_key(DATA_DIR)
DEBUG = env.bool("CHESSSITE_DEBUG", False)

# Addresses

SITE_URL = env.str("CHESSSITE_URL", "").rstrip("/")
TRUSTED_PROXIES = _networks("CHESSSITE_TRUSTED_PROXIES")
TRUSTED_NETWORKS = _networks("CHESSSITE_TRUSTED_NETWORKS")

# This setting cannot say "any IP literal", so chesssite.hosts checks every request first.
ALLOWED_HOSTS = ["*"]
if SITE_URL:
    _url = urlsplit(SITE_URL)
    if _url.scheme not in ("http", "https") or not _url.hostname or _url.path:
        raise ImproperlyConfigured(
            f"CHESSSITE_URL must look like https://chess.example.org, not {SITE_URL!r}."
        )
    ALLOWED_HOSTS = [f"[{_url.hostname}]" if ":" in _url.hostname else _url.hostname]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    if _url.scheme == "https":
        SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
        SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60

# Storage

if env.str("DATABASE_URL", ""):
    _database = env.db("DATABASE_URL")
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": datadir.private_file(DATA_DIR / "chesssite.sqlite3"),
    }
if _database["ENGINE"] == "django.db.backends.sqlite3":
    _options = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 5,
    }
else:
    _options = {"pool": {"min_size": 2, "max_size": 12, "timeout": 5}}
    _database["CONN_HEALTH_CHECKS"] = True
DATABASES = {"default": _database | {"OPTIONS": _options | _database.get("OPTIONS", {})}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
CHANNEL_LAYERS = {
    "default": {"BACKEND": "games.sockets.redis_layer.RedisLayer", "CONFIG": {"url": REDIS_URL}}
    if REDIS_URL
    else {"BACKEND": "games.sockets.layer.LocalLayer"}
}

# Sockets

PING_INTERVAL_S = 25.0
LOGIN_TIMEOUT_S = 120.0

# Django

INSTALLED_APPS = [
    "chesssite",
    "games",
    "accounts",
    "channels",
    "servestatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "chesssite.middleware.page_headers",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "chesssite.urls"
ASGI_APPLICATION = "chesssite.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = None

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backend.ThrottledBackend"]
PASSWORD_HASHERS = ["accounts.hashing.BoundedArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"brief_refusals": {"()": "chesssite.logs.BriefRefusals"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": ["brief_refusals"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING" if DEBUG else "ERROR"}},
}
