"""Settings come from the environment, and none is required. docs/settings.md lists them."""

import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

import django_stubs_ext
import environ
from django.http.request import split_domain_port

from chesssite import datadir, environment

django_stubs_ext.monkeypatch()

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = environment.read("CHESSSITE_DATA_DIR", environment.data_dir)
with environment.blaming("CHESSSITE_DATA_DIR"):
    SECRET_KEY = os.environ.get("CHESSSITE_SECRET_KEY") or datadir.secret_key(DATA_DIR)
DEBUG = environ.Env().bool("CHESSSITE_DEBUG", False)

# Addresses

SITE_URL = environment.read("CHESSSITE_URL", environment.origin)
TRUSTED_PROXIES = environment.read("CHESSSITE_TRUSTED_PROXIES", environment.networks)
TRUSTED_NETWORKS = environment.read("CHESSSITE_TRUSTED_NETWORKS", environment.networks)

# This setting cannot say "any IP literal", so chesssite.hosts checks every request first.
ALLOWED_HOSTS = ["*"]
if SITE_URL:
    ALLOWED_HOSTS = [split_domain_port(urlsplit(SITE_URL).netloc)[0]]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, bind a school's other hosts for a year. Not our choice.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

METRICS_TOKEN = environment.read("CHESSSITE_METRICS_TOKEN", environment.token)

# Storage

with environment.blaming("CHESSSITE_DATA_DIR"):
    _database = environment.read("DATABASE_URL", environment.database) or {
        "ENGINE": environment.SQLITE,
        "NAME": datadir.private_file(DATA_DIR / "chesssite.sqlite3"),
    }
if _database["ENGINE"] == environment.SQLITE:
    _options = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 5,
    }
else:
    _options = {
        # Left to keep trying, the pool would back off for minutes. A request makes it try anew.
        "pool": {"min_size": 2, "max_size": 12, "timeout": 5, "reconnect_timeout": 1},
        "connect_timeout": 3,
    }
    _database["CONN_HEALTH_CHECKS"] = True
DATABASES = {"default": _database | {"OPTIONS": _options | _database.get("OPTIONS", {})}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.read("REDIS_URL", environment.redis_url)
CHANNEL_LAYERS = {
    "default": {"BACKEND": "games.sockets.redis_layer.RedisLayer", "CONFIG": {"url": REDIS_URL}}
    if REDIS_URL
    else {"BACKEND": "games.sockets.layer.LocalLayer"}
}

# Mail

_email = environment.read("EMAIL_URL", environment.email)
EMAIL_AVAILABLE = bool(_email)
EMAIL_BACKEND = _email.get("EMAIL_BACKEND", "django.core.mail.backends.dummy.EmailBackend")
EMAIL_HOST = _email.get("EMAIL_HOST", "")
EMAIL_PORT = _email.get("EMAIL_PORT", 25)
EMAIL_HOST_USER = _email.get("EMAIL_HOST_USER", "")
EMAIL_HOST_PASSWORD = _email.get("EMAIL_HOST_PASSWORD", "")
EMAIL_USE_TLS = bool(_email.get("EMAIL_USE_TLS"))
EMAIL_USE_SSL = bool(_email.get("EMAIL_USE_SSL"))
EMAIL_FILE_PATH = _email.get("EMAIL_FILE_PATH", DATA_DIR / "mail")
EMAIL_TIMEOUT = 20
# Most providers refuse any sender but the one who logs in.
DEFAULT_FROM_EMAIL = environment.read("CHESSSITE_EMAIL_FROM", environment.sender) or (
    EMAIL_HOST_USER
    if "@" in EMAIL_HOST_USER
    else f"chesssite@{urlsplit(SITE_URL).hostname or 'localhost'}"
)

# Sockets

PING_INTERVAL_S = 25.0
LOGIN_TIMEOUT_S = 120.0

# The computer

ENGINE_COMMAND = environment.read("CHESSSITE_ENGINE", environment.command)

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
    "chesssite.middleware.viewers_zone",
    "django.middleware.http.ConditionalGetMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "chesssite.middleware.MembersOnlyMiddleware",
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
                "accounts.context_processors.policy",
            ]
        },
    }
]
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
# Looking each phrase up, only to find it unchanged, would take a tenth of a page's time.
USE_I18N = LANGUAGE_CODE != "en"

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

_redis_password = urlsplit(REDIS_URL).password or ""
_secrets = [
    SECRET_KEY,
    METRICS_TOKEN,
    EMAIL_HOST_PASSWORD,
    _redis_password,
    unquote(_redis_password),
]
_secrets += [_database.get("PASSWORD", ""), _database.get("OPTIONS", {}).get("password", "")]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"()": "chesssite.logs.SafeFormatter", "secrets": _secrets}},
    "filters": {
        "brief_refusals": {"()": "chesssite.logs.BriefRefusals"},
        "flood_limit": {"()": "chesssite.logs.FloodLimit"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "safe",
            "filters": ["brief_refusals", "flood_limit"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "chesssite": {"level": "INFO"},
        "games": {"level": "INFO"},
        "psycopg.pool": {"level": "ERROR"},  # it warns of every attempt to reconnect
        "django": {"handlers": [], "level": "WARNING" if DEBUG else "ERROR"},
        # It logs a traceback every second that Redis is away. Our layer says so once.
        "channels_redis.pubsub": {"level": "CRITICAL"},
    },
}
