"""Takes the name of someone who is being deleted out of what was said at their games.

There it would give away who "Deleted player" was. Anywhere else it may be an ordinary word, or
someone else's name, and anyone could have others' words changed by taking it and leaving.
"""

import re

import msgspec
from django.db.models import Q

from accounts.models import User
from games.models import ChatLine, Entry, Seat

IN_ITS_PLACE = "…"  # no longer than any name, so a full line stays whole


def pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)


def remove(user: User) -> None:
    """From the chat of games that they played or spoke at, and from parting words."""
    name = pattern(user.name)
    seats = Seat.objects.filter(user=user)
    spoke_at = ChatLine.objects.filter(user=user).values("game")
    lines = ChatLine.objects.filter(Q(game__in=seats.values("game")) | Q(game__in=spoke_at))
    for pk, text in lines.exclude(user=user).values_list("pk", "text"):
        if name.search(text):
            ChatLine.objects.filter(pk=pk).update(text=name.sub(IN_ITS_PLACE, text))

    seat_in = dict(seats.values_list("game", "number"))
    partings = Entry.objects.filter(game__in=seats.values("game"), events__contains='"farewell":')
    for entry in partings:
        events = msgspec.json.decode(entry.events)
        for event in events:
            farewell = event.pop("farewell", None)
            if farewell and event["seat"] != seat_in.get(entry.game_id):  # their own goes, as chat
                event["farewell"] = name.sub(IN_ITS_PLACE, farewell)
        Entry.objects.filter(pk=entry.pk).update(events=msgspec.json.encode(events).decode())
