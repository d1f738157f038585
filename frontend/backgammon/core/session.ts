import { Line, type LineEvents } from '../../socket/line';
import type { SeatNo } from './board';
import { Chain } from './dice';
import { Fault } from './fault';
import type { Match } from './match';
import type { Clocks, FromClient, FromServer, MatchEvent, Opponent, SeekRequest, Send, Terms } from './messages';
import { type Means, Seat } from './seat';
import { loginMessage, type SigningKey } from './signing';
import { clockMode } from './terms';
import type { Vault, Wish } from './vault';

/** How long after a login the server has to say that the player is in a match. */
const RESUME_WITHIN_MS = 3000;

type Message = { [K in keyof FromServer]: { t: K } & FromServer[K] }[keyof FromServer];
type Unchanged = Omit<FromServer, 'handshake' | 'resume' | 'event' | 'need-entropy' | 'error'>;

/** The server's messages, except that what concerns a match is told only once it has been checked. */
export interface SessionEvents extends LineEvents, Unchanged {
  /** A match has begun (and is acknowledged), or is resumed. `seat` replaces any before it. */
  seated: { seat: Seat; opponent: Opponent | null; clocks: Clocks | null; opponentHere: boolean; grace: number | null; resumed: boolean };
  /** Logged in for a while, and in no match: one that this page shows ended unheard. */
  unseated: null;
  event: { ev: MatchEvent; before: Match; match: Match; clocks: Clocks | null };
  /** A check failed. Nothing more is signed or revealed in this match. */
  mismatch: Fault;
  storageRefused: null;
  /** A refusal, after which `seat.pending` is null. */
  error: { message: string };
  /** From a moderator. */
  notice: { kind: string; id: number; message: string };
}

export interface Player {
  name: string;
  vault: Vault;
  /** Null if the site refuses it. Rejects if the site cannot be reached. */
  fetchKey(): Promise<SigningKey | null>;
}

/** The backgammon socket. With no player it says no `hello`, and only sees the lobby. */
export class Session extends Line<SessionEvents> {
  /** The match being played, or the last one. */
  seat: Seat | null = null;
  welcome: FromServer['welcome'] | null = null;

  private key: SigningKey | null = null;
  private opponent: Opponent | null = null;
  private tipIsFresh = false;
  private askedOnThisSocket = false;
  private sealedH0: string | null = null;
  private resumeTimer = 0;

  constructor(private readonly player: Player | null) {
    super('/');
    this.on('lost', () => clearTimeout(this.resumeTimer));
  }

  // These four give false if the message could not leave.

  seek(request: SeekRequest): boolean {
    const { matchLength, clock, rated, beavers, autoDoubleCap } = request;
    const bot = request.vsBot ? (request.difficulty ?? 'medium') : null;
    return this.ask('seek', request, { matchLength, clock, rated, beavers, autoDoubleCap, bot });
  }

  /** `shown` are the seek's terms, as far as the player was told them. */
  join(id: string, shown: Partial<Terms>): boolean {
    return this.ask('join', { id }, { ...shown, bot: null });
  }

  /** A page that did not see the last match passes its header. */
  rematch(header = this.seat?.ledger.header): boolean {
    return this.ask('rematch', {}, header ? { matchLength: header.matchLength, clock: clockMode(header) } : {});
  }

  cancel(): boolean {
    return this.send('cancel', {});
  }

  /** After `superseded`: takes the player's place back from the other tab or device. */
  playHere(): void {
    this.restart();
  }

  /** Gives the player's place up, and does not reconnect until `playHere`. */
  standAside(): void {
    this.seat?.close();
    clearTimeout(this.resumeTimer);
    this.suspend();
  }

  protected greet(): void {
    this.askedOnThisSocket = false;
  }

  protected sendPing(): void {
    this.send('lobby', {});
  }

  protected receive(message: Message): void {
    try {
      this.dispatch(message);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.seat?.halt(error);
      this.emit('mismatch', error);
    }
  }

  private readonly send: Send = (t, fields) => this.loggedIn && this.transmit({ t, ...fields });

  private dispatch(message: Message): void {
    switch (message.t) {
      case 'welcome':
        this.welcome = message;
        this.emit('welcome', message);
        return void this.logIn(message);
      case 'identity':
        if (!message.verified) return this.stop({ cause: 'refused', reason: message.note });
        if (!this.loggedIn) {
          this.admit();
          this.resumeTimer = setTimeout(() => this.emit('unseated', null), RESUME_WITHIN_MS);
          this.emit('ready', null);
        }
        break;
      case 'seeking':
      case 'rematch-sent':
        if (!this.askedOnThisSocket) this.adopt(message);
        break;
      case 'superseded':
        this.standAside();
        break;
      case 'error':
        return this.hearError(message);
      case 'matched':
        this.opponent = message.opponent;
        break;
      case 'handshake': {
        if (this.seat?.ledger.h0 === message.h0) return;
        const seat = this.sit(message);
        seat.acknowledge();
        return this.emit('seated', { seat, opponent: this.opponent, clocks: null, opponentHere: true, grace: null, resumed: false });
      }
      case 'resume': {
        if (this.seat?.fault && this.seat.ledger.h0 === message.h0) return clearTimeout(this.resumeTimer);
        const seat = this.sit(message);
        seat.resume(message);
        const { opponent, clocks, opponentHere, grace } = message;
        return this.emit('seated', { seat, opponent, clocks, opponentHere, grace, resumed: true });
      }
      case 'need-entropy':
        return this.seat?.giveEntropy(message.game);
      case 'event':
        return this.hearEvent(message);
      case 'record':
        return this.hearRecord(message);
      case 'aborted':
        // A restart is an ordinary drop.
        if (message.resumable) return;
        this.tipIsFresh = false;
        this.seat?.leave();
        break;
    }
    this.emit(message.t, message);
  }

  private async logIn(welcome: FromServer['welcome']): Promise<void> {
    if (!this.player) {
      this.admit();
      this.sendPing();
      return this.emit('ready', null);
    }
    if (welcome.dice !== 'bg1' || !/^[0-9a-f]{32}$/.test(welcome.challenge)) return this.stop({ cause: 'refused', reason: null });
    try {
      this.key ??= await this.player.fetchKey();
    } catch {
      // The wait for a login runs out, and the line tries again.
      return;
    }
    if (!this.key) this.stop({ cause: 'refused', reason: null });
    else if (this.welcome === welcome) this.hello();
  }

  /** Always with a new chain: the last may have gone to a match that this page never heard of. */
  private hello(): void {
    const { player, key, welcome } = this;
    if (!player || !key || !welcome) return;
    const { tip, secret } = new Chain();
    try {
      player.vault.keepFresh(tip, secret);
    } catch {
      // A match begun now could not be carried to the next page.
      this.suspend();
      return this.emit('storageRefused', null);
    }
    const sig = key.sign(loginMessage(welcome.challenge, location.host, welcome.serverKey));
    this.tipIsFresh = this.transmit({ t: 'hello', name: player.name, pub: key.pub, sig, tip, resumable: true });
  }

  private ask<K extends 'seek' | 'join' | 'rematch'>(type: K, fields: FromClient[K], wish: Wish): boolean {
    if (!this.loggedIn || !this.player) return false;
    if (!this.tipIsFresh) this.hello();
    this.askedOnThisSocket = true;
    this.wish(wish);
    return this.send(type, fields);
  }

  private wish(wish: Wish): void {
    if (this.key) this.player?.vault.addWish(this.key.pub, wish);
  }

  /** A seek or rematch offer from another device is this one's now, and the page shows it. */
  private adopt({ matchLength, clock }: FromServer['seeking' | 'rematch-sent']): void {
    const wishes = (this.key && this.player?.vault.wishes(this.key.pub)) ?? [];
    if (!wishes.some(wish => wish.matchLength === matchLength && wish.clock === clock && !wish.bot)) this.wish({ matchLength, clock, bot: null });
  }

  private means(): Means {
    const { player, key, welcome, send } = this;
    if (!player || !key || !welcome) throw new Fault('header');
    return { key, serverKey: welcome.serverKey, vault: player.vault, send };
  }

  /** Starts from what is stored, which another tab may have taken further. */
  private sit({ header, h0, seat }: FromServer['handshake'] & { seat?: SeatNo }): Seat {
    clearTimeout(this.resumeTimer);
    this.tipIsFresh = false;
    this.seat?.close();
    this.seat = null;
    return (this.seat = new Seat(header, h0, this.means(), seat));
  }

  private hearEvent({ ev, hash, clocks }: FromServer['event']): void {
    const { seat } = this;
    if (!seat || seat.fault) return;
    const before = seat.match;
    // One went missing, and a new login brings the whole log.
    if (ev.n > before.eventCount + 1) return this.retry();
    if (seat.hear(ev, hash)) this.emit('event', { ev, before, match: seat.match, clocks });
  }

  private hearRecord(message: FromServer['record']): void {
    const { record } = message;
    if (record.h0 === this.sealedH0) return;
    this.sealedH0 = record.h0;
    const seat = this.seat?.ledger.h0 === record.h0 ? this.seat : new Seat(record.header, record.h0, this.means());
    // The record of a match that ended unheard must not unseat the player from the next.
    if (seat !== this.seat && this.seat && !this.seat.match.result) return seat.leave();
    clearTimeout(this.resumeTimer);
    this.seat = seat;
    try {
      if (!seat.fault) seat.checkSealed(record);
    } finally {
      seat.leave();
    }
    if (!seat.fault) this.emit('record', message);
  }

  private hearError({ kind, id = 0, message }: FromServer['error']): void {
    if (kind === 'kick') return this.stop({ cause: 'kicked', reason: message });
    if (kind) return this.emit('notice', { kind, id, message });
    if (!this.loggedIn) return this.stop({ cause: 'refused', reason: message });
    this.seat?.refused();
    this.emit('error', { message });
  }
}
