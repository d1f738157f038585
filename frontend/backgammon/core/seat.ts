import { nextHops, type SeatNo, SEATS } from './board';
import { Chain } from './dice';
import { Fault } from './fault';
import { Ledger } from './ledger';
import { allows, awaitsEntropy, decider, type Match } from './match';
import type { Action, FromServer, Header, MatchEvent, MatchRecord, Send } from './messages';
import { checkRecord } from './shapes';
import { ackMessage, canonical, eventMessage, isSigned, recordMessage, type SigningKey } from './signing';
import { grants } from './terms';
import type { Keep, Sent, Vault } from './vault';

/** How long dice that cannot be played stay in view. */
const NO_MOVE_MS = 1000;
const RESEND_MS = 5000;

export interface Means {
  key: SigningKey;
  serverKey: string;
  vault: Vault;
  send: Send;
}

/**
 * One player's side of one match: all that is signed or revealed, and every check before it.
 * The methods that take the server's word throw a `Fault`, upon which the session calls `halt`.
 */
export class Seat {
  readonly ledger: Ledger;
  readonly number: SeatNo;
  /** The check that failed. From then on nothing is signed or revealed. */
  fault: Fault | null = null;
  /** The action whose answer is awaited. */
  pending: Action | null = null;

  private readonly keep: Keep | null;
  private readonly chain: Chain | null;
  /** How far this device had followed the match when the page took it up. */
  private readonly known: NonNullable<Keep['match']>;
  private sent: Sent[] = [];
  private closed = false;
  private timer = 0;

  constructor(
    header: Header,
    h0: string,
    private readonly means: Means,
    /** Believed only if neither seat has our key, as when a password reset has replaced it in mid-match. */
    toldSeat: SeatNo = 0,
  ) {
    const { key, serverKey, vault } = means;
    this.ledger = new Ledger(header, h0);
    this.number = SEATS.find(seat => header.players[seat].pub === key.pub) ?? toldSeat;
    const { pub, tip, bot } = header.players[this.number];
    if ((pub === key.pub && bot) || header.server.pub !== serverKey) throw new Fault('header');

    this.keep = pub === key.pub ? vault.find(tip) : null;
    this.chain = this.keep && new Chain(this.keep.secret);
    this.known = this.keep?.match ?? { h0, n: 0, head: h0, sent: [] };
    if (this.known.h0 !== h0) throw new Fault('second_match');
    if (!this.known.n) this.sent = this.known.sent;
  }

  get match(): Match {
    return this.ledger.match;
  }

  /** This device lacks the chain's secret, so it can only watch or abandon. */
  get elsewhere(): boolean {
    return !this.chain;
  }

  private get playing(): boolean {
    return !this.elsewhere && !this.fault && !this.closed;
  }

  /** Whether `act` would take this now. */
  may(action: Action): boolean {
    if (!this.playing || this.pending || !allows(this.match, this.number, action)) return false;
    // Once it has our link the server knows the dice, so no other decision may take the roll's place.
    return action.type === 'roll' ? this.nextLink() !== null : !this.hasSent('roll');
  }

  /** False if it may not be done. With the link down it waits, and is sent on resuming. */
  act(action: Action): boolean {
    if (!this.may(action)) return false;
    this.note(action);
    this.pending = action;
    this.sendPending();
    return true;
  }

  /** Gives up the match. False if the link is down. */
  abandon(): boolean {
    if (this.closed || this.match.result) return false;
    this.note({ type: 'abandon' });
    return this.means.send('abandon', {});
  }

  acknowledge(): void {
    const { key, vault, send } = this.means;
    if (!this.keep) throw new Fault('header');
    if (!this.keep.match) {
      if (!vault.wishes(key.pub).some(wish => grants(this.ledger.header, wish))) throw new Fault('terms');
      this.store();
      vault.forgetWishes(key.pub);
    }
    send('ack', { sig: key.sign(ackMessage(this.ledger.h0)) });
  }

  resume({ events, hash, lastLink, acked, needEntropy }: FromServer['resume']): void {
    this.catchUp(events, hash);
    if (!this.keep) return;
    const owned = [this.ledger.links[this.number], this.hasSent('entropy') && this.nextLink()];
    if (!owned.includes(lastLink)) throw new Fault('link');
    if (!acked) this.acknowledge();
    else if (!this.keep.match) throw new Fault('not_ours');

    this.store();
    // One signature covers every event before it.
    if (events.length) this.signHead();
    if (needEntropy) this.giveEntropy(this.match.gameNo + 1);
    const last = this.sent.findLast(each => each.type !== 'entropy' && each.type !== 'abandon');
    if (last) this.act(last as Action);
    else this.passIfStuck();
  }

  /** False for an event that was heard before. */
  hear(event: MatchEvent, hash: string): boolean {
    const heard = this.ledger.events[event.n - 1];
    if (heard && canonical(heard) === canonical(event)) return false;
    if (heard) throw new Fault('history', event.n);
    if (this.keep && this.isForged(event)) throw new Fault('not_ours', event.n);
    this.ledger.add(event, hash);
    clearTimeout(this.timer);
    this.pending = null;
    this.sent = this.sent.filter(each => each.type === 'abandon');
    if (!this.playing) return true;
    this.store();
    this.signHead();
    this.passIfStuck();
    return true;
  }

  giveEntropy(gameNo: number): void {
    // A request for a game that has begun is only late.
    if (!this.playing || gameNo <= this.match.gameNo) return;
    if (!this.keep?.match || !awaitsEntropy(this.match) || gameNo !== this.match.gameNo + 1) throw new Fault('undue_link');
    const x = this.nextLink();
    if (!x) return;
    this.note({ type: 'entropy' });
    this.means.send('entropy', { x });
  }

  /** The server refused something, which may have been the pending action. */
  refused(): void {
    if (!this.pending) return;
    this.pending = null;
    clearTimeout(this.timer);
    this.passIfStuck();
  }

  /** The record must be of the match that was seen here. The players' signatures in it are left to verifier.ts. */
  checkSealed(record: MatchRecord): void {
    checkRecord(record);
    // The player may have given up on another device.
    this.known.sent.push({ type: 'abandon' });
    this.sent.push({ type: 'abandon' });
    if (canonical(record.header) !== canonical(this.ledger.header)) throw new Fault('header');
    this.catchUp(record.events, record.head);
    if (canonical(record.result) !== canonical(this.match.result)) throw new Fault('result');
    if (!isSigned(recordMessage(record), record.serverSig, this.means.serverKey)) throw new Fault('server_signature');
  }

  halt(fault: Fault): void {
    this.fault = fault;
    this.pending = null;
    clearTimeout(this.timer);
  }

  /** Stops acting, for another seat takes over: on this page after a resume, or in another tab. */
  close(): void {
    this.closed = true;
    this.pending = null;
    clearTimeout(this.timer);
  }

  /** The match is over, and the chain of no more use. */
  leave(): void {
    this.close();
    this.means.vault.forget(this.ledger.header.players[this.number].tip);
  }

  /** Takes in a whole log, which must extend all that this device has seen. */
  private catchUp(events: MatchEvent[], head: string): void {
    const { ledger, known } = this;
    for (const event of events.slice(ledger.events.length)) {
      const seenBefore = ledger.events.length < known.n;
      if (this.keep && !seenBefore && this.isForged(event)) throw new Fault('not_ours', event.n);
      ledger.add(event);
      if (event.n === known.n && ledger.head !== known.head) throw new Fault('history', event.n);
      this.sent = event.n === known.n ? known.sent : this.sent.filter(each => each.type === 'abandon');
    }
    if (events.length < known.n || canonical(events) !== canonical(ledger.events)) throw new Fault('history');
    if (ledger.head !== head) throw new Fault('hash', events.length || null);
  }

  /** Whether the event is in our name, yet not what we sent. */
  private isForged(event: MatchEvent): boolean {
    if (event.type === 'newgame') return !this.hasSent('entropy');
    if (event.type === 'open' || event.seat !== this.number) return false;
    if (event.type === 'forfeit') return event.reason === 'resigned' && !this.hasSent('abandon');
    if (event.type === 'roll') return !this.hasSent('roll');
    const { n: _n, ms: _ms, seat: _seat, ...action } = event;
    return !this.sent.some(each => canonical(each) === canonical(action));
  }

  private hasSent(type: Sent['type']): boolean {
    return this.sent.some(each => each.type === type);
  }

  private nextLink(): string | null {
    return this.chain?.next(this.ledger.spent[this.number]) ?? null;
  }

  /** Stored before it is sent, so that after a reload the event is known for our own. */
  private note(sent: Sent): void {
    // Only the protocol's fields, as the event will have them.
    const bare = sent.type === 'play' ? { type: sent.type, hops: sent.hops.map(({ from, to, die }) => ({ from, to, die })) } : sent;
    this.sent = [...this.sent.filter(each => canonical(each) !== canonical(bare)), bare];
    if (this.playing) this.store();
  }

  private store(): void {
    if (!this.keep) return;
    const { h0, head, events, header } = this.ledger;
    this.keep.match = { h0, n: events.length, head, sent: this.sent };
    this.means.vault.keep(header.players[this.number].tip, this.keep);
  }

  private signHead(): void {
    const { events, head } = this.ledger;
    this.means.send('sig', { n: events.length, sig: this.means.key.sign(eventMessage(head)) });
  }

  /** A repeat is harmless: `expect` makes the server drop it. */
  private sendPending(): void {
    const { pending } = this;
    if (!pending) return;
    const action = pending.type === 'roll' ? { ...pending, x: this.nextLink() ?? '' } : pending;
    this.means.send('action', { action, expect: this.match.eventCount });
    this.after(RESEND_MS, () => this.sendPending());
  }

  private passIfStuck(): void {
    const { game } = this.match;
    if (game?.phase !== 'to-move' || !game.dice || decider(this.match) !== this.number) return;
    if (!nextHops(game.pos, this.number, game.dice).length) this.after(NO_MOVE_MS, () => this.act({ type: 'play', hops: [] }));
  }

  private after(delayMs: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delayMs);
  }
}
