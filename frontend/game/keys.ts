import { find } from '../site/dom';
import { focusBoard, focusMoveBox } from './focus';

/** Gives a game page its keys: those that all have, and its own. */
export function bindKeys(step: (name: string) => void, flip: () => void, own: Record<string, () => void>): void {
  const help = () => find<HTMLDialogElement>('#keys').showModal();
  const keys: Record<string, () => void> = {
    ArrowLeft: () => step('previous'),
    ArrowRight: () => step('next'),
    ArrowUp: () => step('first'),
    ArrowDown: () => step('last'),
    Home: () => step('first'),
    End: () => step('last'),
    b: focusBoard,
    f: flip,
    m: focusMoveBox,
    '?': help,
    ...own,
  };
  find('#flip').addEventListener('click', flip);
  find('#help').addEventListener('click', help);
  document.addEventListener('keydown', event => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const target = event.target as Element;
    if (event.key === 'Escape' && target.closest('.game input')) return focusBoard();
    const action = keys[event.key];
    if (!action || target.closest('input, textarea, dialog, .lines')) return;
    event.preventDefault();
    action();
  });
}
