// The slot that shows one thing at a time: whose turn it is, an offer, an absence or the result.

import { find, findAll, setText } from '../site/dom';

export interface Prompt {
  /** Words to announce. Empty for what is no news. */
  news: string;
  /** Whether it waits for this person's answer. */
  asks?: boolean;
}

export function ask(name: string, question?: string): Prompt {
  return { news: panel(name, question), asks: true };
}

/** Returns what it says, which is the template's text unless one is given. */
export function panel(name: string, text?: string): string {
  const words = find('p', reveal(name));
  if (text) setText(words, text);
  return words.textContent ?? '';
}

export function state(headline: string, detail: string): void {
  const shown = reveal('state');
  setText(find('strong', shown), headline);
  setText(find('small', shown), detail);
}

function reveal(name: string): HTMLElement {
  for (const each of findAll('[data-prompt]')) each.hidden = each.dataset.prompt !== name;
  return find(`[data-prompt=${name}]`);
}
