import { find } from '../site/dom';
import { showNotice } from '../site/notices';
import { toast } from '../site/toasts';
import { insistOn, reportOnLine } from '../socket/notices';
import { Session } from './core/session';
import { playerOf } from './player';
import { describeFault } from './wording';

/**
 * The page's session, not yet open, with the notices of templates/games/backgammon_presence.html.
 * An onlooker says no `hello`, and so takes no match from the person's other tab.
 */
export function prepareSession({ onlooker = false } = {}): Session {
  const session = new Session(onlooker ? null : playerOf(find<HTMLFormElement>('#key-form')));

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
