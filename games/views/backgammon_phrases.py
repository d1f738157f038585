"""Text for the scripts of the backgammon lobby, its session and the page that checks records."""

from django.utils.translation import gettext_lazy as _

from games.views.phrases import HOME, PRESENCE, SEEK

# One for each kind in frontend/backgammon/core/fault.ts.
FAULTS = {
    "fault_at": _("Event {n}: {problem}"),
    "fault_too_large": _("The file is larger, or more deeply nested, than any record."),
    "fault_not_json": _("The file is not JSON in UTF-8, as a record is."),
    "fault_shape": _("This is not in the form of a match record."),
    "fault_field": _("“{where}” is missing, repeated, unknown or of the wrong form."),
    "fault_header": _("The header does not fit its hash, or has the wrong keys or chains."),
    "fault_terms": _("The match is not on the terms that you asked for."),
    "fault_second_match": _("The server tried to use your dice secret for a second match."),
    "fault_numbering": _("Its number is out of sequence."),
    "fault_hash": _("The events do not give the hash that is claimed for them."),
    "fault_history": _("The history differs from the one that your browser saw."),
    "fault_server_signature": _("The server's signature does not fit the record."),
    "fault_signature": _("A player's signature does not fit."),
    "fault_ack": _("A player's signature on the terms is missing or does not fit."),
    "fault_link": _("A link is not the next of its chain."),
    "fault_undue_link": _("The server asked for your next link before it was due."),
    "fault_dice": _("The dice are not those that the links give."),
    "fault_rules": _("The rules do not allow it."),
    "fault_not_ours": _("Something was done in your name that your browser did not send."),
    "fault_result": _("The result is not the one that the events give."),
    "fault_time": _("Its time is before that of the event before it."),
}

# For every page that includes games/backgammon_presence.html.
SESSION = PRESENCE | FAULTS

_SHARED = (
    *("seeking", "name_waits", "accept_seek", "seek_submit"),
    *("link_title", "link_submit", "computer_title"),
    *("copied", "copy_yourself"),
)
LOBBY = (
    SESSION
    | {key: (HOME | SEEK)[key] for key in _SHARED}
    | {
        "seek_title": _("Offer a match"),
        "computer_submit": _("Start the match"),
        "clock_standard": _("Standard"),
        "clock_speed": _("Speed"),
        "clock_casual": _("No clock"),
        "unrated": _("Casual"),
        "cancel": _("Cancel"),
        "cancel_all": _("Cancel all"),
        "own_rating": _("Your rating is {rating}."),
        "busy": _("Finish the game that you are in first."),
        "no_computer": _("Not on this server: it has no backgammon engine"),
        "invited_by": _("{name} invites you to play"),
        "rematch_open": _("Your offer of a rematch is still open: {terms}."),
        "link_closed": _("That link has expired, or was withdrawn."),
    }
)

CHECK = FAULTS | {
    "unchecked": _("Nothing was checked"),
    "foreign": _("Sound, but not from this site"),
    "unsound": _("The record is not sound"),
    "unreadable": _("The file could not be read."),
    "no_record": _("There is no record of that match."),
    "outcome": _("Player {winner} won, with the score at {score} in a match to {length}."),
    "reason_resigned": _("The other player gave up the match."),
    "reason_timeout": _("The other player ran out of time."),
    "reason_disconnected": _("The other player left."),
    "reason_adjudicated": _("It was adjudicated."),
    "own_key": _("It was sealed with this site's key."),
    "other_key": _(
        "It was not sealed with this site's key. Anyone can make up a sound record under keys of "
        "their own, so compare the server key below with one that you trust."
    ),
    "complete": _("Both players signed the whole match."),
    "partial": _("Not every event was signed by both players."),
    "unsigned": _("These actions are the server's word only: events {events}."),
    "signed_through": _("signed {n} of {count} events"),
    "no_key": _("no key"),
}
