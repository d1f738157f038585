from games.admin import games, invites, users  # noqa: F401 - they register themselves
