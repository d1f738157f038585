import { find, setText } from '../site/dom';
import type { UserInfo } from '../socket/packets';

const ROLES = ['knight', 'bishop', 'rook', 'queen', 'king'];

/** An account's name links to its profile. A guest has none. */
export function showName(link: HTMLAnchorElement, user: Pick<UserInfo, 'username' | 'guest'>): void {
  setText(link, user.username);
  if (user.guest) link.removeAttribute('href');
  else link.href = `/players/${encodeURIComponent(user.username)}`;
}

/** Fills in a row that is about one person. */
export function showPerson(row: HTMLElement, user: UserInfo): void {
  find('piece', row).className = mascot(user.username);
  showName(find('.name', row), user);
  find('.tag', row).hidden = !user.guest;
}

/** A piece to know a name by: the same on every visit. */
function mascot(name: string): string {
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return `${hash % 2 ? 'white' : 'black'} ${ROLES[hash % ROLES.length]}`;
}
