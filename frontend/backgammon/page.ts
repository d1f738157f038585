import { find } from '../site/dom';
import { showNotice } from '../site/notices';
import { toast } from '../site/toasts';
import { insistOn, reportOnLine } from '../socket/notices';
import { Session } from './core/session';
import { SigningKey } from './core/signing';
import { Vault } from './core/vault';
import { describeFault } from './wording';

/**
 * The page's session, not yet open, with the notices of templates/games/backgammon_presence.html.
 * An onlooker says no `hello`, and so takes no match from the person's other tab.
 */
export function prepareSession({ onlooker = false } = {}): Session {
  const form = find<HTMLFormElement>('#key-form');
  const { player: name } = form.dataset;
  const vault = new Vault(() => localStorage);
  const session = new Session(name === undefined || onlooker ? null : { name, vault, fetchKey: () => fetchKey(form) });

  reportOnLine(session);
  session.on('error', ({ message }) => toast(message, 'error'));
  session.on('notice', showNotice);
  session.on('storageRefused', () => insistOn(find('#no-storage')));
  session.on('mismatch', fault => {
    const dialog = find<HTMLDialogElement>('#mismatch');
    find('blockquote', dialog).textContent = describeFault(fault);
    if (!dialog.open) dialog.showModal();
  });
  session.on('superseded', () => {
    document.body.dataset.link = 'superseded';
    const dialog = find<HTMLDialogElement>('#superseded');
    find('button', dialog).onclick = () => {
      dialog.onclose = null;
      dialog.close();
      session.playHere();
    };
    insistOn(dialog);
  });
  return session;
}

async function fetchKey(form: HTMLFormElement): Promise<SigningKey | null> {
  const response = await fetch(form.action, { method: 'POST', body: new FormData(form) });
  if (response.status === 403) return null;
  return SigningKey.fromJwk((await response.json()).jwk);
}
