from games.live.table import Table


class Computer:
    """A `games.live.services.Bots`."""

    def attend(self, table: Table) -> None:
        pass

    async def stop(self) -> None:
        pass
