# Each registers itself.
from games.admin import (  # noqa: F401
    announcements,
    chat,
    games,
    groups,
    invites,
    log,
    policy,
    reports,
    users,
)
