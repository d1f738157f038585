"""Becomes a program that has only the CPU time which nothing else wants.

Usage: python idle.py PROGRAM [ARGUMENT ...]
"""

import os
import sys
from contextlib import suppress

if __name__ == "__main__":
    os.nice(19)
    if sys.platform == "linux":
        # Unlike a nice process, this gives way the moment that another wakes.
        with suppress(PermissionError):  # a sandbox may forbid the call
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    os.execv(sys.argv[1], sys.argv[1:])
