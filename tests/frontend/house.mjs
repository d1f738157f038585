// A server for one client, honest unless a test says otherwise, and as much of a browser as a session needs.

import { legalPlays } from '../../frontend/backgammon/core/board';
import { Chain, opening, roll } from '../../frontend/backgammon/core/dice';
import { Ledger } from '../../frontend/backgammon/core/ledger';
import { decider } from '../../frontend/backgammon/core/match';
import { Session } from '../../frontend/backgammon/core/session';
import { eventHash, headerHash, recordMessage, SigningKey } from '../../frontend/backgammon/core/signing';
import { Vault } from '../../frontend/backgammon/core/vault';

export const TERMS = { matchLength: 3, clock: 'standard', rated: true, beavers: false, autoDoubleCap: 0 };
export const CHALLENGE = 'ab'.repeat(16);
export const [OWN_KEY, THEIR_KEY, SERVER_KEY] = [1, 2, 3].map(byte => new SigningKey(new Uint8Array(32).fill(byte)));
const [THEIR_CHAIN, SERVER_CHAIN] = ['04', '05'].map(byte => new Chain(byte.repeat(32)));
const HEARD = ['seated', 'unseated', 'event', 'mismatch', 'record', 'aborted', 'error', 'notice', 'stopped', 'lost', 'superseded', 'storageRefused'];

export class Shelf extends Map {
  getItem = key => this.get(key) ?? null;
  setItem = (key, value) => this.set(key, value);
  removeItem = key => this.delete(key);
  key = index => [...this.keys()][index];
  get length() {
    return this.size;
  }
}

export class House {
  sockets = [];
  /** What the client has sent, and what its session has told the page. */
  sent = [];
  told = [];
  shelf = new Shelf();

  constructor() {
    const house = this;
    globalThis.location = new URL('http://club.test:8000/');
    globalThis.document = { addEventListener() {} };
    globalThis.addEventListener = () => {};
    globalThis.WebSocket = class {
      static OPEN = 1;
      readyState = 1;
      constructor() {
        house.sockets.push(this);
      }
      send(frame) {
        house.sent.push(JSON.parse(frame));
      }
      close() {}
    };
  }

  /** Loads a page, leaving the one before it with no timer running. */
  async open(shelf = this.shelf, welcome = {}) {
    if (this.session) this.say('superseded');
    this.session = new Session({ name: 'ann', vault: new Vault(() => shelf), fetchKey: async () => OWN_KEY });
    this.sent = [];
    this.told = [];
    for (const type of HEARD) this.session.on(type, data => this.told.push([type, data]));
    this.session.open();
    await this.greet(welcome);
    return this;
  }

  async greet(welcome = {}) {
    this.sockets.at(-1).onopen();
    this.say('welcome', { serverKey: SERVER_KEY.pub, challenge: CHALLENGE, dice: 'bg1', ...welcome });
    await new Promise(setImmediate);
    this.say('identity', { verified: true });
  }

  say(t, fields = {}) {
    this.sockets.at(-1).onmessage?.({ data: JSON.stringify({ t, ...fields }) });
  }

  hangUp(code) {
    this.sockets.at(-1).onclose({ code });
  }

  all = t => this.sent.filter(message => message.t === t);
  last = t => this.all(t).at(-1);
  heard = type => this.told.filter(([each]) => each === type).map(([, data]) => data);

  get seat() {
    return this.session.seat;
  }

  get match() {
    return this.ledger.match;
  }

  /** The client has seat 0. */
  header(changes = {}, own = {}) {
    return {
      ...{ v: 1, dice: 'bg1', matchId: 'match001', created: 1, matchLength: 3, beavers: false, autoDoubleCap: 0, rated: true },
      clock: { mode: 'standard', delay: 12, reserve: 360 },
      server: { pub: SERVER_KEY.pub, tip: SERVER_CHAIN.tip },
      players: [{ pub: OWN_KEY.pub, tip: this.last('hello').tip, bot: null, ...own }, { pub: THEIR_KEY.pub, tip: THEIR_CHAIN.tip, bot: null }],
      ...changes,
    };
  }

  shakeHands(header = this.header()) {
    this.ledger = new Ledger(header, headerHash(header));
    this.say('handshake', { header, h0: this.ledger.h0 });
  }

  begin() {
    this.session.seek(TERMS);
    this.shakeHands();
    this.newGame();
    return this;
  }

  newGame() {
    const game = this.match.gameNo + 1;
    this.say('need-entropy', { game });
    this.publish({ type: 'newgame', game, x: [this.last('entropy').x, THEIR_CHAIN.next(this.ledger.spent[1])], s: this.serverLink() });
    this.publish({ type: 'open', ...opening(this.ledger.h0, this.ledger.links) });
  }

  serverLink() {
    return SERVER_CHAIN.next(this.ledger.events.filter(event => event.s).length);
  }

  numbered(fields) {
    return { n: this.ledger.events.length + 1, ms: 0, ...fields };
  }

  /** An event that happens, whether or not the client hears of it. */
  log(fields) {
    this.ledger.add(this.numbered(fields));
  }

  publish(fields) {
    this.log(fields);
    this.say('event', { ev: this.ledger.events.at(-1), hash: this.ledger.head, clocks: null });
  }

  /** Claims an event, unchecked, with the hash that it would have. */
  claim(fields, hash) {
    const ev = this.numbered(fields);
    this.say('event', { ev, hash: hash ?? eventHash(this.ledger.head, ev), clocks: null });
  }

  rollOf(seat, x = THEIR_CHAIN.next(this.ledger.spent[1]), s = this.serverLink()) {
    return { type: 'roll', seat, x, s, dice: roll(this.ledger.h0, this.ledger.links.with(seat, x).with(2, s)) };
  }

  /** The event for the client's latest action. */
  answer() {
    const { action } = this.last('action');
    return action.type === 'roll' ? this.rollOf(0, action.x) : { ...action, seat: 0 };
  }

  plays() {
    const { pos, turn, dice } = this.match.game;
    return legalPlays(pos, turn, dice);
  }

  isAt(seat, phase) {
    return decider(this.match) === seat && this.match.game.phase === phase;
  }

  /** Both sides roll and move, until `reached` or the end of the match. */
  playUntil(reached, choose = plays => plays[0]) {
    while (!this.match.result && !reached()) {
      const { phase, turn } = this.match.game;
      if (phase === 'game-over') {
        this.newGame();
        continue;
      }
      const action = phase === 'to-roll' ? { type: 'roll' } : { type: 'play', hops: choose(this.plays(), turn) };
      if (turn === 0 && !this.seat.act(action)) throw new Error('The client would not act.');
      this.publish(turn === 0 ? this.answer() : phase === 'to-roll' ? this.rollOf(1) : { ...action, seat: 1 });
    }
    return this;
  }

  reach(seat, phase) {
    return this.playUntil(() => this.isAt(seat, phase) && (phase !== 'to-move' || this.plays().length > 1));
  }

  resume(changes = {}) {
    const { header, h0, head, events, links } = this.ledger;
    this.say('resume', { header, h0, hash: head, events, lastLink: links[0], acked: true, needEntropy: false, ...changes });
  }

  seal(changes = {}, key = SERVER_KEY) {
    const { header, h0, head, events } = this.ledger;
    const blanks = events.map(() => null);
    const record = { v: 1, header, h0, acks: [null, null], events, sigs: [blanks, blanks], head, result: this.match.result, ...changes };
    this.say('record', { record: { ...record, serverSig: key.sign(recordMessage(record)) } });
  }
}
