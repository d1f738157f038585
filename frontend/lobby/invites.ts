import { create, find, setText, stamp } from '../site/dom';
import { countdown } from '../site/duration';
import { say } from '../site/phrases';
import { noteInTitle } from '../site/title';
import { toast } from '../site/toasts';
import type { Connection } from '../socket/connection';
import { request } from '../socket/notices';
import type { FromServer, Invite } from '../socket/packets';
import { showDiagram } from './diagram';
import { describeOffer, describeRating, gameUrl } from './games';
import { showName } from './names';

type Direction = 'received' | 'sent';

interface Card {
  element: HTMLElement;
  direction: Direction;
  /** The other person. */
  name: string;
  expiresAt: number;
  lastsMs: number;
}

/** The person's open invites, both ways. */
export class Invites {
  private readonly list = find('#invites');
  private readonly cards = new Map<string, Card>();

  constructor(
    private readonly connection: Connection,
    private readonly shownGameId?: string,
  ) {
    connection.on('ready', ({ user }) => {
      // It was accepted while the link was down.
      if (user?.gameId && this.cards.has(user.gameId)) location.assign(gameUrl(user.gameId));
      // Those that are still open follow each login.
      for (const gameId of [...this.cards.keys()]) this.remove(gameId);
    });
    connection.on('StartGameS2C', ({ gameId }) => this.remove(gameId));
    connection.on('InviteS2C', invite => this.add(invite, 'received'));
    connection.on('InviteSentS2C', invite => this.add(invite, 'sent'));
    connection.on('InviteClosedS2C', closed => this.close(closed));
    setInterval(() => this.cards.forEach(showExpiry), 1000);
  }

  private add({ initiator, gameInfo: game, expiresInMs, rematchOf }: Invite, direction: Direction): void {
    if (rematchOf && rematchOf === this.shownGameId) return;
    const inviterIsWhite = game.whitePlayer?.username === initiator;
    const playsWhite = inviterIsWhite === (direction === 'sent');
    const other = playsWhite ? game.blackPlayer : game.whitePlayer;
    if (!other) return;
    const name = other.username;
    const gameId = game.id;

    const element = stamp(`invite-${direction}`);
    const link = create('a');
    showName(link, other);
    const rating = describeRating(playsWhite ? game.blackRating : game.whiteRating);
    const heading = rematchOf && direction === 'received' ? 'rematch_received' : `invite_${direction}`;
    const [before = '', after = ''] = say(heading, { name: '\n' }).split('\n');
    find('strong', element).append(before, link, rating && ` (${rating})`, after);
    find('p', element).textContent = describeOffer(game, playsWhite);
    if (direction === 'received') showDiagram(find('p', element), game.initialFen, playsWhite);
    element.addEventListener('click', event => {
      const answer = (event.target as Element).closest('button')?.value;
      if (answer === 'withdraw') request(this.connection, 'WithdrawInviteC2S', { gameId });
      else if (answer) request(this.connection, 'InviteResponseC2S', { gameId, accept: answer === 'accept' });
    });

    const card = { element, direction, name, expiresAt: performance.now() + expiresInMs, lastsMs: expiresInMs };
    this.remove(gameId);
    this.cards.set(gameId, card);
    showExpiry(card);
    this.list.append(element);
    this.updateTitle();
  }

  private close({ gameId, reason }: FromServer['InviteClosedS2C']): void {
    const card = this.cards.get(gameId);
    if (!card) return;
    this.remove(gameId);
    const ownDoing = reason === (card.direction === 'sent' ? 'withdrawn' : 'declined');
    if (!ownDoing) toast(say(`invite_${reason}`, { name: card.name }));
  }

  private remove(gameId: string): void {
    this.cards.get(gameId)?.element.remove();
    this.cards.delete(gameId);
    this.updateTitle();
  }

  private updateTitle(): void {
    const card = [...this.cards.values()].findLast(card => card.direction === 'received');
    noteInTitle('invite', card && say('invite_received', { name: card.name }));
  }
}

function showExpiry({ element, expiresAt, lastsMs }: Card): void {
  const remainingMs = Math.max(0, expiresAt - performance.now());
  setText(find('.expiry', element), say('expires_in', { time: countdown(remainingMs) }));
  element.style.setProperty('--left', String(remainingMs / lastsMs));
}
