import { copyLink } from '../site/copying';
import { find, setText } from '../site/dom';
import { say } from '../site/phrases';
import { toast } from '../site/toasts';
import type { Connection } from '../socket/connection';
import { request } from '../socket/notices';
import { GuestDoor } from './guest-door';

/** The user list stops at this many, so from here on it cannot show that someone is absent. */
const LONGEST_USER_LIST = 200;
const CHECK_EVERY_MS = 5000;

/** The host's side: share the link, wait, or cancel. */
export function hostLink(connection: Connection, seekId: string): void {
  const field = find<HTMLInputElement>('#link');
  // As the browser has it, which is right behind any proxy.
  field.value = location.origin + location.pathname;
  field.addEventListener('click', () => field.select());
  find('#copy').addEventListener('click', () => copyLink(field));
  find('#cancel').addEventListener('click', () => request(connection, 'CancelSeekC2S', { seekId }));

  connection.on('SeekClosedS2C', closed => {
    if (closed.seekId !== seekId || closed.reason === 'busy') return;
    if (closed.reason === 'withdrawn') location.replace('/');
    else location.reload();
  });
  connection.on('ready', reloaderIfClosed(connection));
}

/** The friend's side. If the host is away, a yes is kept until they are back. */
export function answerLink(connection: Connection, seekId: string, host: string): void {
  const away = find('#away');
  let wanted = false;
  const acceptIfPossible = () => {
    if (wanted && away.hidden && connection.send('AcceptSeekC2S', { seekId })) wanted = false;
    setText(find('#patience'), wanted && !away.hidden ? say('starts_on_return', { name: host }) : '');
  };

  const door = new GuestDoor(connection);
  door.expect('link', null);
  door.resume('link', () => (wanted = true));
  document.querySelector('#play')?.addEventListener('click', () => {
    wanted = true;
    acceptIfPossible();
  });

  // One follows each login.
  connection.on('UserListS2C', people => {
    away.hidden = people.length >= LONGEST_USER_LIST || people.some(person => person.username === host);
    acceptIfPossible();
  });
  connection.on('SeekResultS2C', ({ error }) => {
    if (error) toast(error, 'error');
  });
  // The socket tells only the host that a seek has closed.
  const reloadIfClosed = reloaderIfClosed(connection);
  setInterval(() => document.hidden || reloadIfClosed(), CHECK_EVERY_MS);
}

/** The page itself then leads to the game, or says what became of the link. */
function reloaderIfClosed(connection: Connection): () => Promise<void> {
  let leaving = false; // for the game, and a reload would cut that short
  connection.on('StartGameS2C', () => (leaving = true));
  return async () => {
    const response = await fetch(location.pathname, { method: 'HEAD', redirect: 'manual' }).catch(() => null);
    const closed = response && (response.type === 'opaqueredirect' || [404, 410].includes(response.status));
    if (closed && !leaving) location.reload();
  };
}
