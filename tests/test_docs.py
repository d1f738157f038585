"""The manual's links lead somewhere, and its reference keeps up with the code."""

import json
import re
from pathlib import Path

import pytest
from django.core.management import call_command, get_commands
from jsonschema import Draft202012Validator, ValidationError

from tests.support import schemas

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def links(page):
    return [link for link in re.findall(r"\]\(([^)]+)\)", prose(page)) if "://" not in link]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
    folders = "accounts|chesssite|deploy|docs|examples|frontend|games|templates|tests"
    for path in re.findall(rf"`((?:{folders})/[\w./-]*)`", prose(page)):
        assert (ROOT / path).exists(), path


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {ROOT / link for link in links(PAGES[0])}


def test_every_variable_is_listed():
    source = (ROOT / "chesssite/settings.py").read_text()
    read = set(re.findall(r'(?:read|environ.get|bool)\("([A-Z_]+)"', source))
    assert set(re.findall(r"(?m)^\| `([A-Z_]+)`", prose(ROOT / "docs/settings.md"))) == read


def test_every_command_is_listed():
    ours = {name for name, app in get_commands().items() if app in ("accounts", "chesssite")}
    assert ours <= set(re.findall(r"(?m)^\| `([a-z_]+)", prose(ROOT / "docs/settings.md")))


def test_the_schemas_are_current(tmp_path):
    call_command("write_schemas", tmp_path)
    fresh, committed = (
        {path.name: json.loads(path.read_text()) for path in folder.iterdir()}
        for folder in (tmp_path, schemas.FOLDER)
    )
    assert fresh == committed, "Run: python manage.py write_schemas docs/schemas"
    for schema in committed.values():
        Draft202012Validator.check_schema(schema)


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("chess-client", {"type": "PingC2S"}, {"type": "ChatC2S"}),
        ("chess-server", {"type": "MovesS2C", "data": []}, {"type": "MovesS2C", "data": [{}]}),
        ("backgammon-client", {"t": "seek", "matchLength": 5}, {"t": "seek", "matchLength": 4}),
        ("backgammon-server", {"t": "cancelled"}, {"t": "cancel"}),
    ],
)
def test_a_whole_schema_tells_frames_apart(name, good, bad):
    validator = Draft202012Validator(json.loads((schemas.FOLDER / f"{name}.json").read_text()))
    validator.validate(good)
    with pytest.raises(ValidationError):
        validator.validate(bad)
