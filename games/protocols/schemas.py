"""JSON Schemas of both protocols, generated from the packet types."""

import json
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from games.protocols.backgammon import replies as gammon_replies
from games.protocols.backgammon import requests as gammon_requests
from games.protocols.chess import objects
from games.protocols.chess import replies as chess_replies
from games.protocols.chess import requests as chess_requests
from games.rules.backgammon import terms
from games.rules.backgammon.events import SignedEvent
from games.rules.backgammon.record import MatchRecord

Schema = dict[str, Any]

ChessMove = (
    objects.NormalMove
    | objects.CaptureMove
    | objects.EnPassantMove
    | objects.CastlingMove
    | objects.PromotionMove
)
CHESS_ARRAYS = {
    "GamesS2C": list[objects.GameInfo],
    "MovesS2C": list[ChessMove],
    "SeeksS2C": list[objects.Seek],
    "UserListS2C": list[objects.UserInfo],
}

_literal: Any = Literal  # for choices that are kept in a table
_Hex32 = gammon_requests.AnyCaseHex32 | None
_Hex64 = gammon_requests.AnyCaseHex64 | None

# What belongs in the fields that the server types loosely: to be lenient, or to encode less.
NARROWER: dict[type[Struct], dict[str, Any]] = {
    chess_replies.MoveS2C: {"move": ChessMove},
    gammon_replies.Event: {"ev": SignedEvent},
    gammon_replies.Record: {"record": MatchRecord},
    gammon_replies.Resume: {"events": list[SignedEvent]},
    gammon_requests.Ack: {"sig": _Hex64},
    gammon_requests.Action: {"action": gammon_requests.AnyMove},
    gammon_requests.DeleteAccount: {"confirm": str},
    gammon_requests.Hello: {
        "name": str | None,
        "pub": _Hex32,
        "sig": _Hex64,
        "tip": _Hex32,
        "resumable": bool,
    },
    gammon_requests.LoginLink: {"email": str},
    gammon_requests.Register: {"jwk": dict[str, Any]},
    gammon_requests.Seek: {
        "match_length": _literal[*terms.FORMATS] | None,
        "clock": _literal[*terms.CLOCKS] | None,
        "vs_bot": bool,
        "difficulty": _literal[*terms.DIFFICULTIES] | None,
        "private": bool,
        "rated": bool,
        "beavers": bool,
        "auto_double_cap": Annotated[int, Meta(ge=0, le=terms.MAX_AUTO_DOUBLES)],
    },
}


def files() -> dict[str, str]:
    """Each schema's text, by file name."""
    from_chess_client = {kind.__name__: _nullable_if_empty(kind) for kind in chess_requests.TYPES}
    from_chess_server = {
        name: _narrowed(kind) for name, kind in vars(chess_replies).items() if name.endswith("S2C")
    }
    schemas = {
        ("chess", "client"): _enveloped(from_chess_client),
        ("chess", "server"): _enveloped(from_chess_server | CHESS_ARRAYS),
        ("backgammon", "client"): _tagged(gammon_requests.Request),
        ("backgammon", "server"): _tagged(gammon_replies.Reply),
    }
    return {
        f"{game}-{sender}.json": _text(f"A frame from a {game} {sender}", schema)
        for (game, sender), schema in schemas.items()
    }


def _nullable_if_empty(kind: type[Struct]) -> Any:
    return kind if any(field.required for field in msgspec.structs.fields(kind)) else kind | None


def _narrowed(kind: type[Struct]) -> type[Struct]:
    if kind not in NARROWER:
        return kind
    defaults = {field.name: field.default for field in msgspec.structs.fields(kind)}
    fields: list[Any] = [
        # A default of None stands for "missing", unless null belongs in the field.
        (name, narrow) if _is_needed(narrow, defaults[name]) else (name, narrow, defaults[name])
        for name, narrow in NARROWER[kind].items()
    ]
    return msgspec.defstruct(kind.__name__, fields, bases=(kind,), module=__name__, kw_only=True)


def _is_needed(narrow: Any, default: object) -> bool:
    return default is msgspec.NODEFAULT or (default is None and narrow | None != narrow)


def _enveloped(packets: dict[str, Any]) -> Schema:
    names = sorted(packets)
    bodies, definitions = msgspec.json.schema_components([packets[name] for name in names])
    frames = [
        {
            "properties": {"type": {"const": name}, "data": body},
            "required": ["type"] if "anyOf" in body else ["type", "data"],
        }
        for name, body in zip(names, bodies, strict=True)
    ]
    return {"type": "object", "anyOf": frames, "$defs": definitions}


def _tagged(base: type[Struct]) -> Schema:
    return msgspec.json.schema(reduce(or_, map(_narrowed, base.__subclasses__())))


def _text(title: str, schema: Schema) -> str:
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title}
    # Python's \Z is $ in the regular expressions of JSON Schema.
    return json.dumps(head | schema, indent=2).replace(r'\\Z"', '$"') + "\n"
