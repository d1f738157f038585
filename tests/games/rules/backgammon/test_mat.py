"""Our files, as GNU Backgammon reads them."""

import re
import shutil
import subprocess
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from games.rules.backgammon import actions, events, mat
from games.rules.backgammon.game import Phase
from tests.support.matches import Contest

NAMES = ("Ann", "Bob")


def text_of(contest, names=NAMES):
    return mat.write(contest.match.header, contest.state.log, names)


@pytest.fixture
def gnubg(tmp_path):
    program = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if program is None:
        pytest.skip("GNU Backgammon is not installed: apt install gnubg")

    def scores(texts):
        """Each file's names and score. gnubg must say nothing else, as that is how it warns."""
        commands = ["set confirm new off", "set display off"]
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.mat").write_text(text, encoding="utf-8")
            commands += [f"import mat {number}.mat", "show score"]
        (tmp_path / "commands").write_text("\n".join(commands) + "\n")
        run = subprocess.run(
            [program, "-t", "-q", "-r", "-c", "commands"],
            cwd=tmp_path,
            env={"HOME": str(tmp_path), "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=True,
        )
        said = run.stdout.partition("Will not display boards for computer moves.")[2]
        score = r"The score \(after \d+ games?\) is: (.*?) (\d+), (.*?) (\d+) \(match to [^)]*\)"
        diagram = r"(?m) (GNU Backgammon +Position ID| +Match ID).*|^[ v^][+|].*"
        rest = re.sub(diagram, "", re.sub(score, "", said))
        assert set(rest.splitlines()) <= {"", "No game in progress."}  # before the first roll
        return [((a, b), (int(x), int(y))) for a, x, b, y in re.findall(score, said)]

    return scores


def test_gnubg_reads_seeded_matches_with_no_warning_and_the_same_score(gnubg):
    contests, seen = [], Counter()
    for seed in range(120):
        random = Random(seed)
        length, cap = random.choice([1, 3, 5, 7, 11]), random.randint(0, 3)
        contest = Contest(seed, match_length=length, beavers=True, auto_double_cap=cap)
        last = random.choice([0, 2, random.randint(3, 300), 10_000, 10_000, 10_000])
        eventful = random.choice([0.02, 0.3])
        contest.play_until(lambda now, last=last: now.match.count >= last, eventful)
        if not contest.state.over:
            contest.act(actions.Abandon(seed % 2))
        contests.append(contest)
        seen["Crawford"] += contest.match.crawford_played
        seen["auto-doubles"] += "cube began at 4" in text_of(contest)
        seen.update(pairwise(map(type, contest.state.log)))
    texts = list(map(text_of, contests))
    assert gnubg(texts) == [(NAMES, contest.match.score) for contest in contests]
    assert seen["Crawford"]
    assert seen["auto-doubles"]
    for answer in events.Take, events.Pass:
        assert seen[events.Beaver, answer]
    assert seen[events.Resign, events.ResignAccept]
    assert seen[events.Roll, events.Forfeit]


def test_a_forfeit_with_the_last_roll_unplayed_wins_no_game(gnubg):
    def about_to_win(contest):
        game = contest.game
        return game and game.phase is Phase.TO_MOVE and game.pos[game.turn][-1] == 14

    contest = Contest(1, match_length=3).play_until(about_to_win, eventful=0)
    contest.act(actions.Abandon(contest.game.turn))
    assert gnubg([text_of(contest)]) == [(NAMES, (0, 0))]


def test_a_name_cannot_break_the_file(gnubg):
    pairs = {
        "Ann : 9": "Ann 9",
        "x\n Game 2\r\n": "x Game_2",
        "Bob,1900": "Bob 1900",
        '; "]\0\u2028\ud800': "]",
        "": "Player 1",
        "Zoë 王": "Zoë 王",
        "王" * 24: "王" * 10,
        "3 point match": "3 point match",
    }
    contest = Contest(2, match_length=3).play_until(lambda contest: contest.match.game_no == 2)
    contest.act(actions.Abandon(0))
    read = gnubg(text_of(contest, (name, "Bob")) for name in pairs)
    assert read == [((shown, "Bob"), contest.match.score) for shown in pairs.values()]
