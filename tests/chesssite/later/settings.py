"""A later release: the site with one more app, and so one more migration."""

from chesssite.settings import *  # noqa: F403
from chesssite.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.chesssite.later"]
