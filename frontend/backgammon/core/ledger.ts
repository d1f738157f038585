import { type Pair, withSeat } from './board';
import { follows, type Links, opening, roll } from './dice';
import { Fault } from './fault';
import { after, begin, type Match } from './match';
import type { Header, MatchEvent } from './messages';
import { checkEvent, checkHeader } from './shapes';
import { canonical, eventHash, headerHash } from './signing';

/** A match's events, each let in only once its shape, links, dice, legality and hash have been checked. */
export class Ledger {
  readonly h0: string;
  readonly events: MatchEvent[] = [];
  /** `hashes[n]` is h(n). */
  readonly hashes: string[];
  readonly checked = { links: 0, rolls: 0, hashes: 1 };
  match: Match;
  links: Links;
  /** How many links of each seat the events hold. */
  spent: Pair<number> = [0, 0];

  constructor(
    readonly header: Header,
    claimedH0: string,
  ) {
    checkHeader(header);
    this.h0 = headerHash(header);
    this.hashes = [this.h0];
    this.match = begin(header);
    this.links = [header.players[0].tip, header.players[1].tip, header.server.tip];
    if (this.h0 !== claimedH0 || new Set(this.links).size < 3) throw new Fault('header');
  }

  get head(): string {
    return this.hashes.at(-1) ?? this.h0;
  }

  /** Throws a `Fault`, and then nothing has changed. */
  add(event: MatchEvent, claimedHash?: string): void {
    const n = this.events.length + 1;
    checkEvent(event, n);
    if (event.n !== n) throw new Fault('numbering', n);

    let { links, spent } = this;
    let revealed: [link: string, last: string][] = [];
    if (event.type === 'newgame') {
      links = [...event.x, event.s];
      spent = [spent[0] + 1, spent[1] + 1];
      revealed = ([0, 1, 2] as const).map(party => [links[party], this.links[party]]);
    } else if (event.type === 'roll') {
      const { seat, x, s } = event;
      revealed = [[x, links[seat]], [s, links[2]]];
      links = [...withSeat([links[0], links[1]], seat, x), s];
      spent = withSeat(spent, seat, spent[seat] + 1);
    }
    if (!revealed.every(([link, last]) => follows(link, last))) throw new Fault('link', n);
    if (!diceAreRight(event, this.h0, links)) throw new Fault('dice', n);
    const match = after(this.match, event);
    if (event.ms < (this.events.at(-1)?.ms ?? 0)) throw new Fault('time', n);
    const hash = eventHash(this.head, event);
    if (claimedHash !== undefined && claimedHash !== hash) throw new Fault('hash', n);

    Object.assign(this, { match, links, spent });
    this.events.push(event);
    this.hashes.push(hash);
    this.checked.links += revealed.length;
    this.checked.rolls += 'dice' in event ? 1 : 0;
    this.checked.hashes += 1;
  }
}

function diceAreRight(event: MatchEvent, h0: string, links: Links): boolean {
  if (event.type === 'roll') return canonical(event.dice) === canonical(roll(h0, links));
  return event.type !== 'open' || canonical({ dice: event.dice, ties: event.ties }) === canonical(opening(h0, links));
}
