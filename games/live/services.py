from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from games.live.database import Reader, Writer
from games.live.pulse import Pulse
from games.live.tasks import Tasks
from games.sockets.layer import LocalLayer

if TYPE_CHECKING:
    from games.live.table import Table


class Bots(Protocol):
    """Plays the seats that belong to the computer."""

    def attend(self, table: "Table") -> None:
        """Called whenever one may have something to do, and often when it has not."""

    async def stop(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Services:
    """What a worker lends to its tables."""

    layer: LocalLayer
    read: Reader
    writer: Writer
    pulse: Pulse
    tasks: Tasks
    bots: Bots
