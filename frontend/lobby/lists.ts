import { find, setText, syncRows } from '../site/dom';
import { say } from '../site/phrases';
import type { Connection } from '../socket/connection';
import type { GameInfo, UserInfo } from '../socket/packets';
import { describeRating, describeTerms, gameUrl } from './games';
import { showPerson } from './names';

/** Who is online, and the games that can be watched. */
export class Lists {
  private ownName: string | undefined;
  private people: UserInfo[] = [];
  private games: GameInfo[] = [];

  constructor(
    connection: Connection,
    private readonly invite: (name: string) => void,
  ) {
    connection.on('ready', ({ user }) => (this.ownName = user?.username));
    connection.on('UserListS2C', people => {
      this.people = people;
      this.showPeople();
    });
    connection.on('CountsS2C', ({ online, playing }) => {
      setText(find('#online'), String(online));
      setText(find('#playing'), String(playing));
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
    const mayInvite = self?.status !== 'PLAYING';
    const watchable = new Set(this.games.map(game => game.id));

    syncRows(find('.people .rows'), 'person', others, person => person.username, (row, person) => {
      const { username: name, status, gameId } = person;
      row.dataset.status = status;
      showPerson(row, person);
      const record = say('record', { won: person.gamesWon, lost: person.gamesLost, drawn: person.gamesDrawn });
      setText(find('p', row), `${say(`status_${status.toLowerCase()}`)} · ${record}`);

      const invite = find('button', row);
      invite.hidden = !mayInvite || status === 'PLAYING';
      invite.setAttribute('aria-label', say('invite_name', { name }));
      invite.onclick = () => this.invite(name);

      const watch = find<HTMLAnchorElement>('a.button', row);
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
      for (const color of ['white', 'black'] as const) {
        const name = game[`${color}Player`]?.username ?? say(`computer_${game.difficulty?.toLowerCase()}`);
        setText(find(`.${color} ~ .name`, row), name);
        setText(find(`.${color} ~ .rating`, row), describeRating(game[`${color}Rating`]));
      }
      setText(find('.terms', row), `${describeTerms(game)} · ${say(game.rated ? 'rated' : 'casual')}`);
    });
    showCount(find('.running'), this.games.length);
  }
}

export function showCount(section: HTMLElement, count: number): void {
  setText(find('header .tag', section), count ? String(count) : '');
  find('.empty', section).hidden = count > 0;
}

function showRecord(self: UserInfo): void {
  setText(find('#won'), String(self.gamesWon));
  setText(find('#lost'), String(self.gamesLost));
  setText(find('#drawn'), String(self.gamesDrawn));
}
