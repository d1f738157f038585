import { create, find } from './dom';

const SHOWN_MS = 6000;
const MOST_SHOWN = 3;

/** A short message that floats above the page and then goes. */
export function toast(text: string, kind: 'news' | 'error' = 'news'): void {
  const toasts = find('#toasts');
  for (const earlier of [...toasts.children]) if (earlier.textContent === text) earlier.remove();
  if (toasts.children.length >= MOST_SHOWN) toasts.firstElementChild?.remove();
  const element = create('p', `toast ${kind}`, text);
  toasts.append(element);
  setTimeout(() => element.remove(), SHOWN_MS);
}
