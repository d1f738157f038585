import { allow, find, findAll } from '../site/dom';

/** A list with a button for each move, and the buttons that step through it. Moves count from 1. */
export class MoveList {
  readonly list = find('.moves');
  readonly buttons: HTMLButtonElement[] = [];
  private readonly steppers = findAll('[data-step]');
  private shown = -1;

  constructor(private readonly goTo: (move: number) => void) {
    for (const button of this.steppers) button.addEventListener('click', () => this.step(button.dataset.step));
    new ResizeObserver(() => this.centre()).observe(this.list);
  }

  step(step: string | undefined): void {
    this.goTo(this.target(step));
  }

  clear(): void {
    this.list.replaceChildren();
    this.buttons.length = 0;
    this.shown = -1;
  }

  /** To the last row. */
  add(button: HTMLButtonElement): void {
    const move = this.buttons.push(button);
    button.addEventListener('click', () => this.goTo(move));
    this.list.lastElementChild?.append(button);
  }

  mark(move: number): void {
    this.buttons.forEach((button, index) => {
      if (index + 1 === move) button.setAttribute('aria-current', 'step');
      else button.removeAttribute('aria-current');
      button.tabIndex = index + 1 === Math.max(move, 1) ? 0 : -1;
    });
    const moved = move !== this.shown;
    this.shown = move;
    if (moved) this.centre();
    for (const button of this.steppers) allow(button, this.target(button.dataset.step) !== move);
  }

  private target(step: string | undefined): number {
    const last = this.buttons.length;
    if (step === 'first') return 0;
    if (step === 'previous') return Math.max(0, this.shown - 1);
    return step === 'next' ? Math.min(last, this.shown + 1) : last;
  }

  /** Not scrollIntoView, which may scroll the page as well. */
  private centre(): void {
    const button = this.buttons[Math.max(0, this.shown - 1)];
    if (!button) return;
    this.list.scrollTo({
      left: button.offsetLeft - (this.list.clientWidth - button.offsetWidth) / 2,
      top: button.offsetTop - (this.list.clientHeight - button.offsetHeight) / 2,
    });
  }
}
