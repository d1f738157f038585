from games.admin.classes import classrooms, pupils  # noqa: F401 - they register themselves
