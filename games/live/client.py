"""What a protocol must do for a visit."""

from typing import Protocol

from games.live import moderating, news
from games.live.admission import Admission
from games.live.listing import Snapshot
from games.live.lobby import Viewer
from games.live.records import Record, Step
from games.live.table import Onlooker


class Client(Viewer, moderating.Listener, Protocol):
    """The protocol's side of a visit: it turns what happens into packets."""

    def show_welcome(self, admission: Admission | None, lobby: Snapshot) -> None: ...

    def show_invite(self, invited: news.Invited) -> None: ...

    def show_seek(self, sought: news.Sought) -> None: ...

    def show_invite_closed(self, closed: news.InviteClosed) -> None: ...

    def show_start(self, record: Record, inviter_id: int) -> None: ...

    def show_step(self, step: Step) -> None: ...

    def show_onlooker(self, onlooker: Onlooker) -> None: ...

    def eject(self, why: news.Ejection) -> None: ...
