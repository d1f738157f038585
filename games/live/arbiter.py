"""Changes a game from outside the event loop: the admin, a command, the shell."""

from django.utils.translation import gettext as _

from games.live import journal, lobby, records, table
from games.live.broadcasts import publish_on_commit
from games.live.pulse import read_play_time
from games.rules.game import Action, Refusal


def act(game_id: str, action: Action) -> None:
    """Raises Refusal. Workers hear at once from their own process, and otherwise by sweeping."""
    while True:
        record = records.load(game_id)
        if record is None:
            raise Refusal(_("There is no such game."))
        step = record.decide(action, read_play_time())
        if step is None:
            return
        if step.store():
            break
    publish_on_commit(table.group(game_id), table.row_message(step.row))
    if step.record.state.ending:
        lobby.announce_change()


def act_on_live_games(action: Action) -> None:
    for game_id in journal.heads():
        act(game_id, action)
