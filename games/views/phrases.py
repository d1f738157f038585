"""Text that the pages' scripts show, translated here. frontend/site/phrases.ts fills the blanks."""

from django.utils.translation import gettext_lazy as _

from games.archive.wording import TERMS
from games.rules.chess.events import Reason

REASONS = {
    Reason.CHECKMATE: _("Checkmate"),
    Reason.STALEMATE: _("Stalemate"),
    Reason.RESIGNATION: _("Resignation"),
    Reason.AGREEMENT: _("By agreement"),
    Reason.TIMEOUT: _("Time ran out"),
    Reason.TIMEOUT_VS_INSUFFICIENT_MATERIAL: _("Time ran out, but the other side could not mate"),
    Reason.INSUFFICIENT_MATERIAL: _("Too few pieces to mate"),
    Reason.THREEFOLD_REPETITION: _("Threefold repetition"),
    Reason.FIFTY_MOVES: _("Fifty moves with no capture or pawn move"),
    Reason.ABANDONED: _("Abandoned"),
    Reason.ABORTED: _("The game was aborted"),
    Reason.ADJUDICATED: _("Adjudicated"),
    Reason.IMPORTED: _("As the file gave it"),
}

# For every page that has a socket.
PRESENCE = {
    "offline": _("You are not connected. Try again in a moment."),
    "kicked": _("An admin disconnected you"),
    "refused": _("You could not be connected"),
    **TERMS,
    "no_spectators": _("No spectators"),
    "rated": _("Rated"),
    "casual": _("Casual"),
    "you_play_white": _("You play White"),
    "you_play_black": _("You play Black"),
    "diagram": _("The starting position: {fen}"),
    "white_starts": _("White moves first"),
    "black_starts": _("Black moves first"),
    "expires_in": _("{time} left"),
    "invite_received": _("{name} invites you to play"),
    "rematch_received": _("{name} offers a rematch"),
    "invite_sent": _("Waiting for {name}"),
    "invite_declined": _("{name} declined your invite."),
    "invite_withdrawn": _("{name} withdrew the invite."),
    "invite_expired": _("The invite to play {name} has expired."),
    "invite_busy": _("The invite to play {name} is off: another game has begun."),
}

HOME = PRESENCE | {
    "invite_name": _("Invite {name}"),
    "watch_name": _("Watch {name}"),
    "record": _("{won} W, {lost} L, {drawn} D"),
    "status_online": _("Free"),
    "status_playing": _("Playing"),
    "status_spectating": _("Watching"),
    "status_offline": _("Offline"),
    "computer_easy": _("Computer (easy)"),
    "computer_medium": _("Computer (medium)"),
    "computer_hard": _("Computer (hard)"),
    "seeking": _("Seeking…"),
    "name_waits": _("{name} waits"),
    "accept_seek": _("Play {name}: {terms}"),
    "cancel_seek": _("Cancel your {terms} seek"),
    "seek_expired": _("Nobody took your {terms} offer, and it has expired."),
    "invite_title": _("Invite {name}"),
    "invite_submit": _("Send invite"),
    "challenge_title": _("Challenge by name"),
    "challenge_submit": _("Send invite"),
    "seek_title": _("Offer a game"),
    "seek_submit": _("Find an opponent"),
    "link_title": _("Play a friend"),
    "link_submit": _("Make the link"),
    "computer_title": _("Play the computer"),
    "computer_submit": _("Start the game"),
}

SEEK = PRESENCE | {
    "copied": _("The link is copied."),
    "copy_yourself": _("The link is selected, for you to copy."),
    "starts_on_return": _("Stay on this page: it starts as soon as {name} is back."),
}
