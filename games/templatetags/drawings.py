"""Icons and single pieces. Both are decoration, and hidden from screen readers."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

# Strokes on a 24 x 24 grid.
ICONS = {
    "chat": "M4 5h16v11h-9l-4 4v-4H4z",
    "clock": "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3 2",
    "computer": "M7 7h10v10H7zM10 3v4M14 3v4M10 17v4M14 17v4M3 10h4M3 14h4M17 10h4M17 14h4",
    "die": "M4 4h16v16H4zM8 8h1v1H8zM11.5 11.5h1v1h-1zM15 15h1v1h-1z",
    "down": "M7 10l5 5 5-5",
    "download": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "draw": "M5 9h14M5 15h14",
    "first": "M17 6l-6 6 6 6M7 6v12",
    "flag": "M6 21V4h13l-3 4.5 3 4.5H6",
    "flip": "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
    "keyboard": "M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M8 14h8",
    "last": "M7 6l6 6-6 6M17 6v12",
    "link": "M9 15l6-6M11 6l1-1a5 5 0 017 7l-1 1M13 18l-1 1a5 5 0 01-7-7l1-1",
    "next": "M9 6l6 6-6 6",
    "next-fault": "M3 9a3.5 3.5 0 116 2.4c-1.5 1.2-2.5 1.6-2.5 3.1M6.5 18.5h.1M16 7l5 5-5 5",
    "person": "M12 4a4 4 0 100 8 4 4 0 000-8M5 20c1-6 13-6 14 0",
    "previous": "M15 6l-6 6 6 6",
    "puzzle": "M4 8h4a3 3 0 115 0h4v4a3 3 0 110 5v4H4v-4a3 3 0 100-5z",
    "previous-fault": "M8 7l-5 5 5 5M14 9a3.5 3.5 0 116 2.4c-1.5 1.2-2.5 1.6-2.5 3.1M17.5 18.5h.1",
    "shield": "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6zM8.5 12l2.5 2.5 4.5-5",
    "silence": "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6",
    "sound": "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 010 6M19 6a8 8 0 010 12",
    "undo": "M9 4L4 9l5 5M4 9h10a5 5 0 010 11h-3",
}


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', ICONS[name]
    )


@register.simple_tag
def figurine(piece: str) -> SafeString:
    """`piece` is like "white knight", or empty where a script chooses it."""
    return format_html(
        '<span class="figurine cg-wrap" aria-hidden="true"><piece class="{}"></piece></span>', piece
    )
