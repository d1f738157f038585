import { announce } from '../game/announcer';
import type { Follower, Stage } from '../game/review';
import { allow, find, setText } from '../site/dom';
import { say } from '../site/phrases';
import { Graph } from './graph';
import type { Remark, Report } from './report';
import { ReviewRequest } from './request';
import { showSummary } from './summary';

/** Offers a review, and shows it once there is one. `remarksOf` gives them by line, in order. */
export function offerReview<Better, Advice>(
  stage: Stage<unknown, Advice>,
  remarksOf: (report: Report<Better>) => Map<number, Remark<Advice>>,
): Follower {
  let panel: Panel<Advice> | undefined;
  let shown = 0;
  if (!stage.buttons.length) return () => {};
  new ReviewRequest<Better>((report, awaited) => {
    find('.review-wait').hidden = true;
    find('.review-body').hidden = false;
    showSummary(report);
    panel = new Panel(stage, remarksOf(report));
    panel.show(shown, false);
    if (awaited) announce(`${say('review_ready')} ${find('#review-summary').innerText}`);
  });
  return line => {
    shown = line;
    panel?.show(line, true);
  };
}

/** A finished review: marks in the move list, the graph, and a remark on the move that is shown. */
class Panel<Advice> {
  private readonly graph: Graph;
  private readonly box = find('.remark');
  private readonly better = find('#review-better');
  private readonly steppers = [find('#review-previous'), find('#review-next')] as const;
  private readonly faults: number[] = [];
  private line = 0;

  constructor(
    private readonly stage: Stage<unknown, Advice>,
    private readonly remarks: Map<number, Remark<Advice>>,
  ) {
    this.graph = new Graph(remarks, stage.buttons.length, stage.goTo);
    for (const [line, { grade }] of remarks) {
      const button = stage.buttons[line - 1];
      if (!grade || !button) continue;
      this.faults.push(line);
      button.dataset.grade = grade;
      button.ariaLabel = `${button.ariaLabel ?? button.textContent}, ${say(`review_${grade}`)}`;
    }
    // Both go round, so that the first press after the game finds its first mistake.
    const { faults } = this;
    const [previous, next] = this.steppers;
    previous.addEventListener('click', () => this.goTo(faults.findLast(line => line < this.line) ?? faults.at(-1)));
    next.addEventListener('click', () => this.goTo(faults.find(line => line > this.line) ?? faults[0]));
    for (const button of this.steppers) allow(button, faults.length > 0);
    this.better.addEventListener('click', () => {
      const instead = this.better.getAttribute('aria-pressed') !== 'true';
      this.advise(instead);
      announce(say(instead ? 'review_showing_better' : 'review_showing_played'));
    });
  }

  /** `sought` if the reader has gone there, and did not just find the page so. */
  show(line: number, sought: boolean): void {
    this.line = line;
    const remark = this.remarks.get(line);
    const grade = remark?.grade && say(`review_${remark.grade}`);
    const details = remark?.details.join(' ') ?? '';
    const headline = [grade, remark?.title].filter(Boolean).join(': ');
    const hadFocus = this.box.contains(document.activeElement);
    // The remark covers the result, which matters more at the end.
    this.box.hidden = !remark || (!(grade && sought) && line === this.stage.buttons.length);
    this.better.hidden = !remark?.instead;
    if (hadFocus && this.better.hidden) find('#review').focus({ preventScroll: true });
    this.box.dataset.grade = remark?.grade ?? '';
    setText(find('strong', this.box), headline);
    setText(find('small', this.box), details);
    this.graph.mark(line, headline || (this.stage.buttons[line - 1]?.textContent ?? say('review_start')));
    this.advise(false);
    if (sought && remark) announce(grade ? `${grade}. ${details}` : details);
  }

  private goTo(line: number | undefined): void {
    if (line === this.line) this.show(line, true);
    else if (line !== undefined) this.stage.goTo(line);
  }

  private advise(instead: boolean): void {
    const remark = this.remarks.get(this.line);
    this.better.setAttribute('aria-pressed', String(instead));
    this.stage.advise((instead ? remark?.instead : remark?.beside) ?? null);
  }
}
