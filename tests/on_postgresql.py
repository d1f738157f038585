"""Runs the tests that use Django's test database on a PostgreSQL of their own.

The arguments are pytest's.
"""

import os
import subprocess
import sys

import pytest

from tests.support.services import PostgreSQL


def main():
    try:
        database = PostgreSQL(durable=False)
    except pytest.skip.Exception as absent:
        sys.stderr.write(f"The tests on PostgreSQL are skipped: {absent}.\n")
        return 1 if os.environ.get("CI") == "true" else 0
    with database:
        environment = os.environ | {"TEST_DATABASE_URL": database.url}
        return subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment)


if __name__ == "__main__":
    sys.exit(main())
