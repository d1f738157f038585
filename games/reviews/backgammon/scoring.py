"""From the engine's equities to grades, error rates and luck."""

from collections.abc import Sequence

from games.reviews.backgammon.decision import Decision, Finding
from games.reviews.report import Note, Side, count_grades, grade
from games.rules.backgammon import events

THRESHOLDS = (0.04, 0.08, 0.16)  # of equity


def judge(decision: Decision, finding: Finding) -> Note:
    graded = grade(finding.loss or 0, THRESHOLDS)
    return Note(
        decision.event.n,
        decision.seat,
        round(1 - finding.chance if decision.seat else finding.chance, 3),
        None if finding.loss is None else round(finding.loss, 3),
        graded,
        finding.best if graded else None,
        luck=None if finding.luck is None else round(finding.luck, 3),
    )


def side(decisions: Sequence[Decision], notes: Sequence[Note]) -> Side:
    plays = {each.event.n for each in decisions if isinstance(each.event, events.Play)}
    losses = {note.at: note.loss for note in notes if note.loss is not None}
    total, in_plays = sum(losses.values()), sum(losses[n] for n in losses.keys() & plays)
    figures: dict[str, float | None] = {
        "error_rate": round(1000 * total / len(losses), 1) if losses else None,
        "decisions": len(losses),
        "lost_in_plays": round(in_plays, 3),
        "lost_with_cube": round(abs(total - in_plays), 3),
        "luck": round(sum(note.luck or 0 for note in notes), 3),
    }
    return Side(count_grades(notes), figures)
