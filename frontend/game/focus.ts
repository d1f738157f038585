import { find } from '../site/dom';

const BOARD = '.board [role=grid] [tabindex="0"]';
const MOVE_BOX = '.move-box input';

let home = BOARD;
document.addEventListener('focusin', ({ target }) => {
  home = [BOARD, MOVE_BOX].find(selector => (target as Element).matches(selector)) ?? home;
});

export function focusBoard(): void {
  find(BOARD).focus({ preventScroll: true });
}

export function focusMoveBox(): void {
  document.querySelector<HTMLElement>(MOVE_BOX)?.focus({ preventScroll: true });
}

/** If `redraw` takes away the button that a keyboard is on, the focus goes to where moves are made. */
export function keepingFocus(redraw: () => void): void {
  const focused = document.querySelector(':focus-visible');
  redraw();
  if (!focused || focused.getClientRects().length) return;
  if (home === MOVE_BOX && find(MOVE_BOX).getClientRects().length) focusMoveBox();
  else focusBoard();
}
