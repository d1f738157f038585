from dataclasses import dataclass

from games.live.database import Reader, Writer
from games.live.pulse import Pulse
from games.live.tasks import Tasks
from games.sockets.layer import LocalLayer


@dataclass(frozen=True, slots=True)
class Services:
    """What a worker lends to its tables."""

    layer: LocalLayer
    read: Reader
    writer: Writer
    pulse: Pulse
    tasks: Tasks
