"""Runs an engine at low priority, and ends it when the server says so or has gone.

Usage: python launcher.py SERVER_PID PROGRAM [ARGUMENT ...]

A hung engine reads nothing, so it would never notice that its server had been killed.
"""

import os
import signal
import sys
from contextlib import suppress

NICENESS = 10
WATCH_INTERVAL_S = 0.5


def main(server_pid: int, command: list[str]) -> int:
    # Out of the server's process group, to outlive it. A session of its own would be too much:
    # Linux shares the CPU equally between sessions, however nice they are.
    os.setpgid(0, 0)
    os.nice(NICENESS)
    awaited = {signal.SIGALRM, signal.SIGCHLD, signal.SIGHUP, signal.SIGINT, signal.SIGTERM}
    signal.signal(signal.SIGCHLD, lambda *_: None)  # an ignored signal may be discarded
    signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    try:
        # The engine leads a group too, since it may be a script that starts the real one.
        pid = os.posix_spawn(command[0], command, os.environ, setpgroup=0, setsigmask=())
    except OSError:
        return 127

    signal.setitimer(signal.ITIMER_REAL, WATCH_INTERVAL_S, WATCH_INTERVAL_S)
    while signal.sigwait(awaited) == signal.SIGALRM and os.getppid() == server_pid:
        pass
    with suppress(OSError):  # macOS refuses to signal a group that has already exited
        os.killpg(pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
