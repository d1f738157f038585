"""Checks frames against the published JSON Schemas."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

FOLDER = Path(__file__).parents[2] / "docs" / "schemas"


@cache
def validators(game, sender):
    """One for each type of frame, which is quicker than trying them all and names the fault."""
    schema = json.loads((FOLDER / f"{game}-{sender}.json").read_text())
    whole = Draft202012Validator(schema)
    if game == "chess":
        return {
            each["properties"]["type"]["const"]: whole.evolve(schema=each)
            for each in schema["anyOf"]
        }
    refs = schema["discriminator"]["mapping"]
    return {t: whole.evolve(schema={"$ref": ref}) for t, ref in refs.items()}


def check(game, sender, text):
    """Returns the frame's type."""
    frame = json.loads(text)
    kind = frame["type" if game == "chess" else "t"]
    validators(game, sender)[kind].validate(frame)
    return kind
