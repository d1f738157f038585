"""From an engine's scores to grades and accuracy. The two curves are lichess.org's."""

from collections.abc import Sequence
from math import exp
from statistics import fmean, harmonic_mean

from games.reviews.chess.examiner import MATE_CP, Finding
from games.reviews.report import Note, Side, count_grades, grade

THRESHOLDS = (0.05, 0.10, 0.15)  # of the chance to win
DECISIVE_CP = 1000


def chance(finding: Finding) -> float:
    """Of the side to move, with a draw as half a win."""
    cp = max(-DECISIVE_CP, min(finding.cp, DECISIVE_CP))
    return 1 / (1 + exp(-0.00368208 * cp))


def judge(ply: int, seat: int, uci: str, before: Finding, after: Finding) -> Note:
    left = 1 - chance(after)
    # The later search sees a ply further. That is no reason to blame the engine's own choice.
    loss = 0 if uci == before.best else max(0, chance(before) - left)
    graded = grade(loss, THRESHOLDS)
    return Note(
        ply,
        seat,
        round(1 - left if seat else left, 3),
        round(loss, 3),
        graded,
        before.best if graded else None,
        _written(after, sign=1 if seat else -1),
    )


def side(notes: Sequence[Note]) -> Side:
    """The harmonic mean keeps forty quiet moves from hiding the one that lost."""
    marks = [max(1, 103.1668 * exp(-4.354 * (note.loss or 0)) - 3.1668) for note in notes]
    accuracy = round((fmean(marks) + harmonic_mean(marks)) / 2, 1) if marks else None
    return Side(count_grades(notes), {"accuracy": accuracy})


def _written(finding: Finding, sign: int) -> str:
    if finding.mate == 0:
        return "#"
    if finding.mate:
        return f"#{sign * finding.mate}"
    if abs(finding.cp) >= MATE_CP:
        return "+#" if sign * finding.cp > 0 else "-#"
    return f"{sign * finding.cp / 100:+.2f}"
