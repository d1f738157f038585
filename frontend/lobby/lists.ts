import { find, setText, syncRows } from '../site/dom';
import { say } from '../site/phrases';
import type { Connection } from '../socket/connection';
import type { GameInfo, UserInfo } from '../socket/packets';
import { describeTerms, gameUrl } from './games';

const ROLES = ['knight', 'bishop', 'rook', 'queen', 'king'];

/** Who is online, and the games that can be watched. */
export class Lists {
  private ownName: string | undefined;
  private people: UserInfo[] = [];
  private games: GameInfo[] = [];

  /** Without `invite`, nobody can be invited. */
  constructor(
    connection: Connection,
    private readonly invite?: (name: string) => void,
  ) {
    connection.on('ready', ({ user }) => (this.ownName = user?.username));
    connection.on('UserListS2C', people => {
      this.people = people;
      this.showPeople();
    });
    connection.on('GamesS2C', games => {
      this.games = games;
      this.showGames();
      this.showPeople();
    });
  }

  private showPeople(): void {
    const self = this.people.find(person => person.username === this.ownName);
    const others = this.people.filter(person => person !== self);
    // By name alone, so that a row does not move away when its status changes.
    others.sort((a, b) => a.username.localeCompare(b.username));
    const mayInvite = !!this.invite && self?.status !== 'PLAYING';
    const watchable = new Set(this.games.map(game => game.id));

    syncRows(find('.people .rows'), 'person', others, person => person.username, (row, person) => {
      const { username: name, status, gameId } = person;
      row.dataset.status = status;
      find('piece', row).className = mascot(name);
      setText(find('.name', row), name);
      find('.tag', row).hidden = !person.guest;
      const record = say('record', { won: person.gamesWon, lost: person.gamesLost, drawn: person.gamesDrawn });
      setText(find('p', row), `${say(`status_${status.toLowerCase()}`)} · ${record}`);

      const invite = find('button', row);
      invite.hidden = !mayInvite || status === 'PLAYING';
      invite.setAttribute('aria-label', say('invite_name', { name }));
      invite.onclick = () => this.invite?.(name);

      const watch = find<HTMLAnchorElement>('a', row);
      watch.hidden = status !== 'PLAYING' || !watchable.has(gameId ?? '');
      watch.setAttribute('aria-label', say('watch_name', { name }));
      watch.href = gameUrl(gameId ?? '');
    });
    showCount(find('.people'), others.length);
    if (self) showRecord(self);
  }

  private showGames(): void {
    syncRows(find('.running .rows'), 'pairing', this.games, game => game.id, (row, game) => {
      find<HTMLAnchorElement>('a', row).href = gameUrl(game.id);
      setText(find('.white + .name', row), game.whitePlayer?.username ?? '');
      setText(find('.black + .name', row), game.blackPlayer?.username ?? '');
      setText(find('.terms', row), describeTerms(game));
    });
    showCount(find('.running'), this.games.length);
  }
}

function showCount(section: HTMLElement, count: number): void {
  setText(find('header .tag', section), count ? String(count) : '');
  find('.empty', section).hidden = count > 0;
}

function showRecord(self: UserInfo): void {
  setText(find('#won'), String(self.gamesWon));
  setText(find('#lost'), String(self.gamesLost));
  setText(find('#drawn'), String(self.gamesDrawn));
}

/** A piece to know a name by: the same on every visit. */
function mascot(name: string): string {
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return `${hash % 2 ? 'white' : 'black'} ${ROLES[hash % ROLES.length]}`;
}
