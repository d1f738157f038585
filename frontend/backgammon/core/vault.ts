import type { Action, Difficulty, Terms } from './messages';
import { canonical } from './signing';

const CHAIN = 'backgammon.chain.';
const WISHES = 'backgammon.wishes.';
/** Of unspent chains, and again of spent ones whose match ended unseen. */
const MOST_KEPT = 24;
const MOST_WISHES = 32;

/** What has left this device, or may have, since the latest event. */
export type Sent = Action | { type: 'entropy' } | { type: 'abandon' };

export interface Keep {
  secret: string;
  madeAt: number;
  /** Set once the chain is spent on a match. */
  match?: { h0: string; n: number; head: string; sent: Sent[] };
}

/** Terms that the player has asked for, as far as they knew them. */
export type Wish = Partial<Terms> & { bot?: Difficulty | null };

export type Shelf = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

/** What must outlive the page: chain secrets by tip, and the terms asked for. An entry each, so that tabs overwrite nothing. */
export class Vault {
  /** `open` throws where the browser forbids storage, and then so does every method. */
  constructor(private readonly open: () => Shelf) {}

  private get shelf(): Shelf {
    return this.open();
  }

  find(tip: string): Keep | null {
    return this.read(CHAIN + tip);
  }

  keep(tip: string, keep: Keep): void {
    this.shelf.setItem(CHAIN + tip, JSON.stringify(keep));
  }

  forget(tip: string): void {
    this.shelf.removeItem(CHAIN + tip);
  }

  /** Older ones stay for a while: a `hello` may cross the `handshake` that uses the tip before it. */
  keepFresh(tip: string, secret: string): void {
    const keys = Array.from({ length: this.shelf.length }, (_, index) => this.shelf.key(index) ?? '');
    const kept = keys.filter(key => key.startsWith(CHAIN)).map(key => ({ key, madeAt: 0, ...this.read<Keep>(key) }));
    kept.sort((a, b) => b.madeAt - a.madeAt);
    for (const spent of [true, false]) {
      for (const { key } of kept.filter(each => !!each.match === spent).slice(MOST_KEPT - 1)) this.shelf.removeItem(key);
    }
    this.keep(tip, { secret, madeAt: Date.now() });
  }

  wishes(pub: string): Wish[] {
    return this.read(WISHES + pub) ?? [];
  }

  /** Each stands until a match begins: several seeks may be open, and a match may cross a `cancel`. */
  addWish(pub: string, wish: Wish): void {
    const wishes = [...this.wishes(pub).filter(each => canonical(each) !== canonical(wish)), wish];
    this.shelf.setItem(WISHES + pub, JSON.stringify(wishes.slice(-MOST_WISHES)));
  }

  forgetWishes(pub: string): void {
    this.shelf.removeItem(WISHES + pub);
  }

  private read<T>(key: string): T | null {
    return JSON.parse(this.shelf.getItem(key) ?? 'null');
  }
}
