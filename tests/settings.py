"""The site's settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="chesssite-test-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
# Never the developer's own site, whatever their environment says.
_ours = [name for name in os.environ if name.startswith("CHESSSITE_")]
for _name in [*_ours, "EMAIL_URL", "REDIS_URL"]:
    os.environ.pop(_name, None)
os.environ["CHESSSITE_DATA_DIR"] = _data_dir
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from chesssite.settings import *  # noqa: E402, F403
from chesssite.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since a worker's threads each have their own connection.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
