import { create, find, findAll } from '../site/dom';
import type { Game } from './game';
import { numbered, type Ply } from './line';

/** The list of moves, and the buttons and keys that step through it. */
export class ScoreSheet {
  private readonly list = find('.moves');
  private readonly steppers = findAll('[data-step]');
  private buttons: HTMLButtonElement[] = [];
  private ply = -1;

  constructor(
    private readonly game: Game,
    private readonly goTo: (ply: number) => void,
  ) {
    for (const button of this.steppers) button.addEventListener('click', () => this.step(button.dataset.step));
    new ResizeObserver(() => this.centre()).observe(this.list);
  }

  step(step: string | undefined): void {
    this.goTo(this.target(step));
  }

  show(ply: number): void {
    const { line, ending } = this.game;
    // Only appended to where possible, so that focus and the scroll position stay.
    const stale = this.buttons.some((button, index) => button.value !== line.plies[index]?.uci);
    if (stale) {
      this.list.replaceChildren();
      this.buttons = [];
    }
    line.plies.slice(this.buttons.length).forEach(played => this.append(played));

    this.buttons.forEach((button, index) => {
      if (index + 1 === ply) button.setAttribute('aria-current', 'step');
      else button.removeAttribute('aria-current');
      button.tabIndex = index + 1 === Math.max(ply, 1) ? 0 : -1;
      button.classList.toggle('repeated', !!ending?.repeatedPlies.includes(index + 1));
    });
    const moved = stale || ply !== this.ply;
    this.ply = ply;
    if (moved) this.centre();
    for (const button of this.steppers) {
      button.setAttribute('aria-disabled', String(this.target(button.dataset.step) === ply));
    }
  }

  private target(step: string | undefined): number {
    const last = this.game.line.length;
    if (step === 'first') return 0;
    if (step === 'previous') return Math.max(0, this.ply - 1);
    return step === 'next' ? Math.min(last, this.ply + 1) : last;
  }

  private append(played: Ply): void {
    if (played.color === 'white' || !this.list.lastElementChild) {
      this.list.appendChild(create('li')).append(create('span', '', String(played.moveNumber)));
    }
    const button = create('button', played.color, played.san);
    const ply = this.buttons.push(button);
    button.value = played.uci;
    button.setAttribute('aria-label', numbered(played));
    button.addEventListener('click', () => this.goTo(ply));
    this.list.lastElementChild?.append(button);
  }

  /** Not scrollIntoView, which may scroll the page as well. */
  private centre(): void {
    const button = this.buttons[Math.max(0, this.ply - 1)];
    if (!button) return;
    this.list.scrollTo({
      left: button.offsetLeft - (this.list.clientWidth - button.offsetWidth) / 2,
      top: button.offsetTop - (this.list.clientHeight - button.offsetHeight) / 2,
    });
  }
}
