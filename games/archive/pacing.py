from time import monotonic, sleep

SLICE_S = 0.0005


class Pacer:
    """Call it often during long work in a server's thread.

    The event loop gives up the interpreter at each system call, and would wait 5 ms every time
    to get it back from a thread that never rests.
    """

    def __init__(self) -> None:
        self._rest_at = monotonic() + SLICE_S

    def __call__(self) -> None:
        if monotonic() >= self._rest_at:
            sleep(SLICE_S)
            self._rest_at = monotonic() + SLICE_S
