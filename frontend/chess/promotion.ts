import type { Color, Role } from 'chessops/types';
import { roleToChar } from 'chessops/util';
import { find, findAll } from '../site/dom';

/** The four pieces that a pawn may become, laid over its file. */
export class PromotionPicker {
  private readonly overlay = find('.promotion');
  private answer: ((role: Role | null) => void) | null = null;
  private opener: Element | null = null;

  constructor() {
    // Not on click: the press that moved the pawn is released over this overlay.
    this.overlay.addEventListener('pointerdown', event => {
      if (!(event.target as Element).closest('button')) this.close(null);
    });
    for (const button of findAll<HTMLButtonElement>('button', this.overlay)) {
      button.addEventListener('click', () => this.close(button.value as Role));
    }
    document.addEventListener('keydown', event => this.isOpen && this.pressed(event), { capture: true });
  }

  get isOpen(): boolean {
    return this.answer !== null;
  }

  /** Answers null if the person thinks better of it. */
  open(color: Color, file: number, orientation: Color, answer: (role: Role | null) => void): void {
    if (!this.isOpen) this.opener = document.activeElement;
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
    if (this.overlay.contains(document.activeElement)) (this.opener as HTMLElement).focus({ preventScroll: true });
    this.answer = null;
    this.overlay.hidden = true;
  }

  private pressed(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
    const buttons = findAll<HTMLButtonElement>('button', this.overlay);
    const named = buttons.find(button => roleToChar(button.value as Role) === event.key.toLowerCase());
    const down = this.overlay.classList.contains('from-bottom') ? -1 : 1;
    const step = { ArrowDown: down, ArrowUp: -down, ArrowRight: 1, ArrowLeft: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
    if (event.key === 'Escape') this.close(null);
    else if (named) this.close(named.value as Role);
    else if (step) buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  private close(role: Role | null): void {
    const { answer } = this;
    this.dismiss();
    answer?.(role);
  }
}
