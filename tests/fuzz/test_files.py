"""A damaged file is refused with a reason, or read as something that can be stored and used.

Rosters and TRF files have such tests beside their others.
"""

import gzip
import io
import json
from collections import Counter
from random import Random

import chess
import msgspec
import pytest
from django.core.management import CommandError
from django.db import Error, connection, transaction

from accounts.text_files import NotText, decode
from chesssite.backups import file, loading, saving, schema
from games.archive import exporting, importing
from games.models import Bank, Game, Puzzle
from games.puzzles import banks, lichess
from games.rules.backgammon import verifier
from games.rules.chess import pgn_reader
from games.rules.game import Refusal
from tests.chesssite import contents
from tests.fuzz.damage import damaged_bytes, damaged_json
from tests.games.puzzles.test_importing import HEADER, row
from tests.support.matches import random_record

PGN = b"""[Event "Club \\"night\\""] [White "Ann"] [Black "Bob"] [Result "1-0"]
[UTCDate "2026.03.07"] [UTCTime "19:30:00"] [TimeControl "180+2"] [WhiteElo "1500"]

1. e4 {[%clk 0:02:59.5]} e5 $1 2. Bc4!? (2. Nf3 Nc6 (2... d6)) Nc6 ; a remark
3. Qh5 Nf6?? 4. Qxf7# 1-0

[Variant "Chess960"] [Date "2026.??.??"] [FEN "1k6/p6P/8/8/8/8/P7/RK6 w Q - 0 31"]

31. O-O-O a5 32. h8=Q+ *
"""


def test_pgn(db):
    random, outcomes = Random(0), Counter()
    for _file in range(500):
        try:
            text = decode(damaged_bytes(PGN, random))
            ids = list(importing.store(list(importing.read(text, by=None))))
        except (NotText, Refusal):
            outcomes["refused"] += 1
            continue
        outcomes["stored"] += 1
        exported = exporting.export(list(Game.objects.filter(pk__in=ids)), "http://club.test")
        assert moves_in(exported) == moves_in(text), text
    assert min(outcomes["refused"], outcomes["stored"]) > 30


def moves_in(text):
    return sorted([move.uci for move in game.moves] for game in pgn_reader.read(text))


def test_puzzles(db):
    random, bad = Random(0), 0
    for number in range(500):
        data = damaged_bytes(f"{HEADER}\n{row(number)}\n{row(-number)}\n".encode(), random)
        stream = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "replace")
        try:
            rows = list(lichess.read(stream))
        except Refusal:
            continue
        good = [each for each in rows if isinstance(each, lichess.Row)]
        bad += len(rows) - len(good)
        banks.add(Bank.TRAINING, good)
    assert min(bad, Puzzle.objects.count()) > 100
    for puzzle in map(banks.problem_of, Puzzle.objects.all()):
        board = chess.Board(puzzle.fen)
        assert all(board.push_uci(move) for move in puzzle.moves)


def test_match_records():
    random = Random(0)
    record = min(map(random_record, range(6)), key=lambda each: len(each["events"]))
    for _file in range(200):
        for data in (
            damaged_bytes(json.dumps(record).encode(), random),
            json.dumps(damaged_json(record, random)).encode(),
        ):
            try:
                read = verifier.read(data)
                verifier.verify(read)
            except verifier.Unsound:
                continue
            assert json.loads(msgspec.json.encode(read)) == record


@pytest.mark.filterwarnings("ignore:.*naive datetime")
@pytest.mark.parametrize("table", ["accounts_user", "games_game", "games_tournament"])
def test_backups(db, tmp_path, table):
    """The damage is made before compressing, or the checksum would catch all of it."""
    contents.fill()
    random, outcomes = Random(0), Counter()
    model = schema.tables(schema.migrations(schema.applied(), "The database"))[table]
    [batch] = saving._batches(model)
    header = file.Header(file.VERSION, Game.objects.get().ended_at, "key", [])
    parts = [header, file.Table(table, list(schema.columns(model))), batch, file.End(len(batch))]
    parts = json.loads(msgspec.json.encode(parts))
    connection.check_constraints()  # PostgreSQL alters no table that has checks waiting
    for _file in range(150):
        lines = [json.dumps(part, separators=(",", ":")) for part in damaged_json(parts, random)]
        (tmp_path / "backup").write_bytes(gzip.compress("\n".join(lines).encode()))
        try:
            with transaction.atomic(), file.reading(tmp_path / "backup") as (_header, read):
                connection.cursor().execute(f"DELETE FROM {table}")
                with connection.wrap_database_errors:
                    outcomes["loaded"] += bool(loading.load(read, {table: model}, int))
                transaction.set_rollback(True)
        except (CommandError, Error):  # which `restore` reports in a line
            outcomes["refused"] += 1
    assert outcomes["refused"] > 30
