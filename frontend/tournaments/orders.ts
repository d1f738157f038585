import { find } from '../site/dom';
import { say } from '../site/phrases';
import { toast } from '../site/toasts';
import type { Feed } from './feed';

/** Sends the page's forms without leaving it, so that a waiting player stays present. */
export function sendOrders(feed: Feed): void {
  const bar = find('#refusal > div');
  find('button', bar).onclick = () => (bar.hidden = true);
  const underWay = new Set<string>();

  find('#main').addEventListener('submit', async event => {
    const form = event.target as HTMLFormElement;
    const button = event.submitter as HTMLButtonElement | null;
    if (button?.formMethod === 'dialog') return;
    event.preventDefault();
    const url = button?.getAttribute('formaction') ?? form.action;
    const fields = new URLSearchParams([...new FormData(form)] as string[][]);
    if (button?.name) fields.set(button.name, button.value);
    const board = button?.closest<HTMLElement>('[data-board]')?.dataset.board;
    if (board) fields.set('board', board);

    const order = `${url}?${fields}`;
    if (underWay.has(order) || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
    underWay.add(order);
    const dialog = form.closest('dialog');
    // Emptied at once, since the arbiter is already typing the next slip or name.
    const typed = dialog ? [] : [...form.querySelectorAll<HTMLInputElement>('input:not([type=hidden])')];
    for (const input of typed) input.value = '';
    typed[0]?.focus();
    button?.setAttribute('aria-busy', 'true');
    const { done, words } = await post(url, fields);
    button?.removeAttribute('aria-busy');

    if (done) {
      bar.hidden = true;
      dialog?.close();
      toast(words);
    } else if (dialog) {
      find('.refusal', dialog).textContent = words;
    } else {
      find('p', bar).textContent = words;
      bar.hidden = false;
      for (const input of typed) input.value ||= fields.get(input.name) ?? '';
    }
    await feed.refresh();
    underWay.delete(order);
  });
}

async function post(url: string, body: URLSearchParams): Promise<{ done: boolean; words: string }> {
  try {
    const response = await fetch(url, { method: 'POST', headers: { Accept: 'application/json' }, body });
    return await response.json();
  } catch {
    return { done: false, words: say('not_answered') };
  }
}
