import { Observable } from '../site/observable';
import { say } from '../site/phrases';
import { toast } from '../site/toasts';
import type { Connection } from '../socket/connection';
import type { Seek } from '../socket/packets';
import { describeTerms, gameUrl } from './games';

/** The open seeks. The person's own are only ever what the server says, so all their tabs agree. */
export class Seeks extends Observable {
  private readonly posted = new Map<string, Seek>();
  private listed: Seek[] = [];
  private ownName: string | undefined;

  constructor(connection: Connection) {
    super();
    connection.on('ready', ({ user }) => {
      // One was taken while the link was down.
      if (this.posted.size && user?.status === 'PLAYING' && user.gameId) location.assign(gameUrl(user.gameId));
      this.ownName = user?.username;
      // Those that are still open follow each login.
      this.posted.clear();
      this.changed();
    });
    connection.on('StartGameS2C', () => this.posted.clear());
    connection.on('SeeksS2C', seeks => {
      this.listed = seeks;
      this.changed();
    });
    connection.on('SeekPostedS2C', seek => {
      this.posted.set(seek.seekId, seek);
      this.changed();
    });
    connection.on('SeekClosedS2C', ({ seekId, reason }) => {
      const seek = this.posted.get(seekId);
      if (seek && reason === 'expired') toast(say('seek_expired', { terms: describeTerms(seek) }));
      this.posted.delete(seekId);
      this.changed();
    });
  }

  get own(): Seek[] {
    return [...this.posted.values()];
  }

  /** Oldest first, so that a new one pushes no row from under the pointer. */
  get others(): Seek[] {
    return this.listed.filter(seek => seek.user.username !== this.ownName).reverse();
  }
}
