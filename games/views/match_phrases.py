"""Text that the match page's script shows or has read out."""

from django.utils.translation import gettext_lazy as _

from games.views.backgammon_phrases import SESSION

# What a seat does or has: as its own player reads it, and as anyone else does.
_ABOUT_A_SEAT = {
    "turn": (_("Your turn"), _("{name} to play")),
    "decide": (_("Your decision"), _("{name} is deciding")),
    "open": (_("You start, with {dice}."), _("{name} starts, with {dice}.")),
    "roll": (_("You roll {dice}."), _("{name} rolls {dice}.")),
    "play": (_("You play {dice}: {hops}."), _("{name} plays {dice}: {hops}.")),
    "stuck": (_("You cannot play {dice}."), _("{name} cannot play {dice}.")),
    "double": (_("You double to {value}."), _("{name} doubles to {value}.")),
    "beaver": (_("You beaver to {value}."), _("{name} beavers to {value}.")),
    "take": (_("You take."), _("{name} takes.")),
    "pass": (_("You pass."), _("{name} passes.")),
    "resign": (
        _("You offer to resign {level}: {points}."),
        _("{name} offers to resign {level}: {points}."),
    ),
    "resign_accept": (_("You accept the resignation."), _("{name} accepts the resignation.")),
    "resign_decline": (_("You decline the resignation."), _("{name} declines the resignation.")),
    "resigned": (_("You gave up the match"), _("{name} gave up the match")),
    "timeout": (_("You ran out of time"), _("{name} ran out of time")),
    "disconnected": (_("You left the match"), _("{name} left the match")),
    "adjudicated": (_("Adjudicated"), _("Adjudicated")),
    "won_points": (_("You won {points}"), _("{name} won {points}")),
    "won_match": (_("You won the match"), _("{name} won the match")),
    "rating": (_("Rating {before} → {after}"), _("The rating of {name}: {before} → {after}")),
    "own_cube": (_("You hold the cube at {value}."), _("{name} holds the cube at {value}.")),
    "pile": (_("{count} of yours"), _("{count} for {name}")),
    "have": (_("You have {piles}."), _("{name} has {piles}.")),
    "time": (_("You have {time}."), _("{name} has {time}.")),
}

_PLAY = {
    "starting": _("Starting…"),
    "standing": _("{score} of {length} · {pips} pips"),
    "one_point": _("1 point"),
    "points": _("{count} points"),
    "dice": _("{high}-{low}"),
    "to_play": _("Play {dice}."),
    "move_complete": _("Press Done to end your move."),
    "no_move": _("You cannot move."),
    "game_number": _("Game {gameNo}"),
    "last_game": _("Last game: {result}"),
    "crawford": _("Crawford"),
    "crawford_game": _("Crawford game: no doubling"),
    "ask_resign": _("Resign game"),
    "ask_abandon": _("Give up match"),
    "ask_doubled": _("You are doubled to {value}. Passing loses {points}."),
    "ask_beavered": _("You are beavered to {value}. Passing loses {points}."),
    "ask_resigned": _("Your opponent resigns {level}, for {points}."),
    "delay": _("+{seconds} s"),
    "play_on": _("Play on"),
    "level_1": _("a single game"),
    "level_2": _("a gammon"),
    "level_3": _("a backgammon"),
    "how_single": _("A single game"),
    "how_gammon": _("A gammon"),
    "how_backgammon": _("A backgammon"),
    "how_pass": _("The double was passed"),
    "how_resign": _("By resignation"),
    "sheet_double": _("Doubles to {value}"),
    "sheet_beaver": _("Beavers to {value}"),
    "sheet_take": _("Takes"),
    "sheet_pass": _("Passes"),
    "sheet_resign": _("Resigns for {value}"),
    "sheet_resign_accept": _("Accepts"),
    "sheet_resign_decline": _("Declines"),
    "opponent_away": _("Your opponent is away"),
    "forfeits_in": _("You win in {time}, unless they return"),
    "aborted": _("The match was aborted"),
    "aborted_handshake_timeout": _("A player did not arrive in time"),
    "aborted_idle_expiry": _("It was left unplayed for too long"),
    "aborted_server_restart": _("The server restarted"),
    "aborted_by_moderator": _("A moderator stopped it"),
    "rematch_title": _("Rematch?"),
    "rematch_sent": _("You offered a rematch."),
    "rematch_seeking": _("Your opponent has left. Waiting for another…"),
    "checked": _("Dice checked by your browser"),
    "check_failed": _("A check failed"),
}

_TYPING = {
    "not_now": _("You cannot do that now."),
    "roll_first": _("Roll first: press Enter with nothing typed."),
    "typed_unreadable": _("“{typed}” is not a move. Try one like 8/5 6/5, bar/22 or 6/off."),
    "typed_illegal": _("“{typed}” is not legal here."),
}

# For screen readers.
_SPOKEN = {
    "starting_position": _("Starting position."),
    "game_begins": _("Game {gameNo} begins."),
    "crawford_begins": _("Game {gameNo} begins. It is the Crawford game, with no doubling."),
    "auto_doubled": _("The cube starts at {value}."),
    "your_roll": _("Your roll."),
    "the_bar": _("the bar"),
    "off": _("off"),
    "empty": _("empty"),
    "leg": _("{from} to {to}"),
    "leg_hit": _("{from} to {to} hitting"),
    "leg_off": _("{from} off"),
    "count_on": _("{count} on {place}"),
    "count_off": _("{count} off"),
    "picked_up": _("Picked up from {place}. It can go to {targets}."),
    "cannot_go": _("The checker on {from} cannot go to {place}."),
    "cannot_move": _("The checker on {place} cannot move."),
    "no_checker": _("You have no checker on {place}."),
    "enter_first": _("Enter from the bar first."),
    "undone": _("Taken back."),
    "white_has": _("White, {points}"),
    "black_has": _("Black, {points}"),
    "score": _("{white} {first}, {black} {second}, in a match to {length}."),
    "no_cube": _("There is no cube in this game."),
    "cube_centred": _("The cube is in the middle, at {value}."),
    "low_time": _("You are low on time."),
}

MATCH = (
    SESSION
    | _PLAY
    | _TYPING
    | _SPOKEN
    | {f"you_{key}": own for key, (own, _others) in _ABOUT_A_SEAT.items()}
    | {f"name_{key}": others for key, (_own, others) in _ABOUT_A_SEAT.items()}
)
