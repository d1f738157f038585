from games.admin import games, groups, invites, users  # noqa: F401 - they register themselves
