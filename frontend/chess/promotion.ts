import type { Color, Role } from 'chessops/types';
import { find, findAll } from '../site/dom';

/** The four pieces that a pawn may become, laid over its file. */
export class PromotionPicker {
  private readonly overlay = find('.promotion');
  private answer: ((role: Role | null) => void) | null = null;

  constructor() {
    // Not on click: the press that moved the pawn is released over this overlay.
    this.overlay.addEventListener('pointerdown', event => {
      if (!(event.target as Element).closest('button')) this.close(null);
    });
    for (const button of findAll<HTMLButtonElement>('button', this.overlay)) {
      button.addEventListener('click', () => this.close(button.value as Role));
    }
    document.addEventListener('keydown', event => {
      if (event.key === 'Escape') this.close(null);
    });
  }

  get isOpen(): boolean {
    return this.answer !== null;
  }

  /** Answers null if the person thinks better of it. */
  open(color: Color, file: number, orientation: Color, answer: (role: Role | null) => void): void {
    this.answer = answer;
    this.overlay.style.setProperty('--file', String(orientation === 'white' ? file : 7 - file));
    this.overlay.classList.toggle('from-bottom', color !== orientation);
    for (const button of findAll<HTMLButtonElement>('button', this.overlay)) {
      find('piece', button).className = `${color} ${button.value}`;
    }
    this.overlay.hidden = false;
    find('button', this.overlay).focus({ preventScroll: true });
  }

  /** Closes without an answer. */
  dismiss(): void {
    this.answer = null;
    this.overlay.hidden = true;
  }

  private close(role: Role | null): void {
    const { answer } = this;
    this.dismiss();
    answer?.(role);
  }
}
