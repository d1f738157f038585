"""The `chesssite` command, which is also `manage.py`."""

import os
import signal
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chesssite.settings")
    arguments = sys.argv.copy()
    if arguments[1:2] == ["runserver"] and "--reload" not in arguments:
        # Or Django, on failing to load the apps, would fall back on its own runserver and wait.
        arguments.insert(2, "--noreload")
    try:
        if arguments[1:] in (["--version"], ["version"]):
            from importlib.metadata import version  # slow to import

            sys.stdout.write(f"chesssite {version('chesssite')}\n")  # Django would give its own
        elif arguments[1:2] == ["verify_record"]:
            # It needs no site, and the site's settings would create a data folder.
            settings.configure()
            load_command_class("chesssite", "verify_record").run_from_argv(arguments)
        else:
            execute_from_command_line(arguments)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


if __name__ == "__main__":
    main()
