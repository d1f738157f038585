import { Observable } from '../../site/observable';
import { say } from '../../site/phrases';
import type { ClockMode, FromServer, OpenSeek } from '../core/messages';
import type { Session } from '../core/session';

export type OwnSeek = FromServer['seeking'];

/** Such as "5 points, beavers · Speed · Rated". */
export function describeSeek({ label, clock, rated }: { label: string; clock: ClockMode; rated?: boolean }): string {
  return [label, say(`clock_${clock}`), rated !== undefined && say(rated ? 'rated' : 'unrated')].filter(Boolean).join(' · ');
}

/** The open seeks. The person's own are only ever what the server says. */
export class Seeks extends Observable {
  private readonly posted = new Map<string, OwnSeek>();
  /** Withdrawn, but perhaps still in a list that was on its way. */
  private readonly former = new Set<string>();
  private listed: OpenSeek[] = [];

  constructor(session: Session) {
    super();
    const clear = () => {
      for (const id of this.posted.keys()) this.former.add(id);
      this.posted.clear();
      this.changed();
    };
    // Those that are still open follow each login.
    session.on('ready', clear);
    session.on('cancelled', clear);
    session.on('seeking', seek => {
      this.posted.set(seek.id, seek);
      this.changed();
    });
    session.on('lobby', ({ seeks }) => {
      // One of our own that leaves the list has expired, or a moderator has closed it.
      for (const { id } of this.listed) if (!seeks.some(seek => seek.id === id)) this.posted.delete(id);
      this.listed = seeks;
      this.changed();
    });
  }

  get own(): (OwnSeek & { rated?: boolean })[] {
    return [...this.posted.values()].map(seek => ({ rated: this.listed.find(each => each.id === seek.id)?.rated, ...seek }));
  }

  /** Oldest first, so that a new one pushes no row from under the pointer. */
  get others(): OpenSeek[] {
    return this.listed.filter(({ id }) => !this.posted.has(id) && !this.former.has(id)).sort((a, b) => b.waiting - a.waiting);
  }

  /** For one of our own that the server no longer has. */
  forget(id: string): void {
    this.posted.delete(id);
    this.changed();
  }
}
