from games.admin import chat, games, groups, invites, users  # noqa: F401 - they register themselves
from games.models import moderation  # noqa: F401
