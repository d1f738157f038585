import { find, findAll } from '../site/dom';
import { focusBoard, focusMoveBox } from './focus';

/** Gives a game page its keys, both the common ones and its own, and the buttons that open its dialogs. */
export function bindKeys(step: (name: string) => void, flip: () => void, own: Record<string, () => void>): void {
  const open = (id?: string) => find<HTMLDialogElement>(`#${id}`).showModal();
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
    '?': () => open('keys'),
    ...own,
  };
  find('#flip').addEventListener('click', flip);
  for (const button of findAll('[data-opens]')) button.addEventListener('click', () => open(button.dataset.opens));
  // Writing a report must not take a player away from their game.
  for (const link of findAll<HTMLAnchorElement>('#people a')) link.target = '_blank';
  document.addEventListener('keydown', event => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const target = event.target as Element;
    if (event.key === 'Escape' && target.closest('.game input')) return focusBoard();
    const action = keys[event.key] ?? shortcut(event.key);
    if (!action || target.closest('input:not([type=range]), textarea, dialog, .lines')) return;
    if (event.key === ' ' && target.closest('button, summary')) return;
    event.preventDefault();
    action();
  });
}

/** Presses the button that claims the key, if it is in view. */
function shortcut(key: string): (() => void) | undefined {
  const button = findAll('[aria-keyshortcuts]').find(each => each.getAttribute('aria-keyshortcuts') === key);
  return button?.offsetParent ? () => button.click() : undefined;
}
