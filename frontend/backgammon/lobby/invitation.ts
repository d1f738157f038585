import { find } from '../../site/dom';
import { say } from '../../site/phrases';
import { toast } from '../../site/toasts';
import type { Terms } from '../core/messages';
import type { Desk } from './desk';
import { linkedSeekId } from './link';
import { describeSeek, type Seeks } from './seeks';

/** From games/views/backgammon.py. */
interface Linked {
  seek?: { host: string; own: boolean; label: string; terms: Terms };
  /** Where the match is, if the link has been taken up. */
  match?: string;
}

const RECHECK_MS = 30_000;

/** Null if the server cannot be reached. */
async function lookUp(id: string): Promise<Linked | null> {
  const response = await fetch(`${find('#invitation').dataset.url}?${new URLSearchParams({ id })}`).catch(() => null);
  return response?.ok ? response.json() : null;
}

/** The host's side. A link is in no list, and the protocol has no message for its end. */
export function dropClosedLinks(seeks: Seeks): void {
  const check = async () => {
    if (document.hidden) return;
    for (const { id, invite } of seeks.own) {
      const linked = invite && (await lookUp(invite));
      if (!linked || linked.seek || linked.match) continue;
      seeks.forget(id);
      toast(say('link_closed'), 'error');
    }
  };
  setInterval(check, RECHECK_MS);
  document.addEventListener('visibilitychange', check);
}

/** The friend's side of a private link. Accepting takes a click, so that no link can sit anyone down. */
export function answerLinks(desk: Desk): void {
  const form = find<HTMLFormElement>('#invitation');
  const forget = () => history.replaceState(null, '', location.pathname);
  const show = async () => {
    form.hidden = true;
    const id = linkedSeekId();
    if (id === null) return;
    const linked = await lookUp(id);
    if (!linked) return toast(say('offline'), 'error');
    const { seek, match } = linked;
    if (match) return location.replace(match);
    if (!seek) return toast(say('link_closed'), 'error');
    if (seek.own) return forget();

    find('h2', form).textContent = say('invited_by', { name: seek.host });
    find('p', form).textContent = describeSeek({ label: seek.label, ...seek.terms });
    form.onsubmit = event => {
      event.preventDefault();
      desk.askWith(form, { join: id, terms: seek.terms });
    };
    form.hidden = false;
    find('input, .primary', form).focus();
  };

  find('[value=cancel]', form).addEventListener('click', () => {
    form.hidden = true;
    forget();
  });
  addEventListener('hashchange', show);
  void show();
}
