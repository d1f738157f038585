"""The site's settings, with limits that a test can reach in a few seconds."""

from chesssite.settings import *  # noqa: F403
from games.sockets import limits

PING_INTERVAL_S = 1.0
LOGIN_TIMEOUT_S = 3.0
limits.REQUEST_TIMEOUT_S = 3.0
limits.MAX_OUTBOX_SIZE = 64 * 1024
