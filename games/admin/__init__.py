# Each registers itself.
from games.admin import (  # noqa: F401
    announcements,
    chat,
    classes,
    games,
    groups,
    invites,
    log,
    policy,
    reports,
    tournaments,
    users,
)
