import { find } from '../site/dom';
import { showNotice } from '../site/notices';
import { say } from '../site/phrases';
import { toast } from '../site/toasts';
import type { Connection } from './connection';
import type { Line, LineEvents } from './line';
import type { FromClient } from './packets';

/** A reconnection quicker than this is not worth a notice. */
const UNNOTICED_MS = 700;
const SUBMISSION_MS = 10_000;
const GAME_OR_LINK = /^\/(games|play)\/\w+$/;
/** Another tab that is signing up is about to get its cookie, and a request with the old one would erase it. */
const NEW_COOKIE_MS = 500;

/** Tells the person what becomes of the connection, what moderators say and what the server refuses. */
export function reportOn(connection: Connection): void {
  reportOnLine(connection);
  connection.on('NoticeS2C', showNotice);
  connection.on('ErrorS2C', ({ message }) => toast(message, 'error'));
}

/** The part of `reportOn` that holds for either game's socket. */
export function reportOnLine<Events extends LineEvents>(connection: Line<Events>): void {
  const notice = find('#reconnecting');
  let timer = 0;
  const hideNotice = () => {
    clearTimeout(timer);
    timer = 0;
    notice.hidden = true;
  };

  connection.on('lost', () => {
    document.body.dataset.link = 'lost';
    timer ||= setTimeout(() => (notice.hidden = false), UNNOTICED_MS);
  });
  connection.on('ready', () => {
    document.body.dataset.link = 'ready';
    hideNotice();
  });
  connection.on('stopped', ({ cause, reason }) => {
    document.body.dataset.link = 'stopped';
    hideNotice();
    const dialog = find<HTMLDialogElement>('#stopped');
    find('h2', dialog).textContent = say(cause);
    find('blockquote', dialog).textContent = reason;
    find('button', dialog).onclick = () => location.reload();
    insistOn(dialog);
  });

  // Signing out here ends this socket too, and a reload would cancel that form's navigation.
  let submittedAt = -Infinity;
  addEventListener('submit', event => {
    if (!event.defaultPrevented) submittedAt = performance.now();
  });
  connection.on('signInEnded', () => {
    if (performance.now() - submittedAt > SUBMISSION_MS) setTimeout(reloadOrSignIn, NEW_COOKIE_MS);
  });
}

/** Someone who is signed out cannot play on, and to them a pupil's game or link does not exist. */
async function reloadOrSignIn(): Promise<void> {
  if (!GAME_OR_LINK.test(location.pathname)) return location.reload();
  const response = await fetch('/accounts/', { method: 'HEAD', redirect: 'manual' }).catch(() => null);
  if (response?.type !== 'opaqueredirect') return location.reload();
  location.replace(`/accounts/login/?${new URLSearchParams({ next: location.pathname })}`);
}

/** Shows a dialog that Escape does not dismiss, since behind it is a page that only looks live. */
export function insistOn(dialog: HTMLDialogElement): void {
  dialog.onclose = () => dialog.showModal();
  if (!dialog.open) dialog.showModal();
}

/** Sends what the person asked for, or tells them that it did not go. */
export function request<K extends keyof FromClient>(connection: Connection, type: K, data: FromClient[K]): void {
  connection.onceTried(() => {
    if (!connection.send(type, data)) toast(say('offline'), 'error');
  });
}
