// The client's duties, against a server that cheats and a link that fails.

import assert from 'node:assert/strict';
import { afterEach, beforeEach, mock, test } from 'node:test';
import { Chain, follows } from '../../frontend/backgammon/core/dice';
import { Ledger } from '../../frontend/backgammon/core/ledger';
import { ackMessage, eventMessage, headerHash, isSigned, loginMessage } from '../../frontend/backgammon/core/signing';
import { CHALLENGE, House, OWN_KEY, SERVER_KEY, Shelf, TERMS, THEIR_KEY } from './house.mjs';

const OTHER = '77'.repeat(32);
let house;

beforeEach(async () => {
  // The client's secrets, and so the dice, are the same on every run.
  let count = 0;
  mock.method(crypto, 'getRandomValues', bytes => bytes.fill(9).fill(++count, 0, 1));
  mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  house = await new House().open();
});
afterEach(() => {
  mock.timers.reset();
  mock.restoreAll();
});

const faults = () => house.heard('mismatch').map(fault => fault.kind);
const chainsInUse = () => [...house.shelf.values()].filter(kept => JSON.parse(kept).match).length;

/** After `cheat` the client names the fault, and has nothing more to say in the match. */
function isCaught(kind, cheat) {
  house.sent = house.all('hello');
  cheat();
  house.say('need-entropy', { game: (house.ledger?.match.gameNo ?? 0) + 1 });
  assert.ok(!house.seat?.act({ type: 'roll' }));
  assert.deepEqual(faults(), [kind]);
  assert.deepEqual(house.sent, house.all('hello'));
}

async function reconnect() {
  house.hangUp(1006);
  house.sent = [];
  mock.timers.tick(250);
  await house.greet();
}

test('hello signs the challenge with the host and the server key', () => {
  const { sig, pub, resumable } = house.last('hello');
  assert.ok(isSigned(loginMessage(CHALLENGE, 'club.test:8000', SERVER_KEY.pub), sig, pub) && resumable);
});

test('a challenge that is not 32 hex digits is not signed', async () => {
  await house.open(house.shelf, { challenge: OTHER });
  assert.deepEqual([house.sent, house.heard('stopped').length], [[], 1]);
});

test('with nowhere to keep a secret, no tip is offered', async () => {
  await house.open(Object.assign(new Shelf(), { setItem: () => assert.fail('full') }));
  assert.deepEqual([house.sent, house.heard('storageRefused').length], [[], 1]);
});

test('an honest match is acknowledged, signed throughout, counted and then forgotten', () => {
  house.begin().playUntil(() => false);
  const { h0, hashes, events } = house.ledger;
  assert.ok(isSigned(ackMessage(h0), house.last('ack').sig, OWN_KEY.pub));
  assert.deepEqual(house.all('sig').map(({ n }) => n), events.map(({ n }) => n));
  assert.ok(isSigned(eventMessage(hashes.at(-1)), house.last('sig').sig, OWN_KEY.pub));
  const [games, rolls] = ['newgame', 'roll'].map(type => events.filter(event => event.type === type).length);
  assert.deepEqual(house.seat.ledger.checked, { links: 3 * games + 2 * rolls, rolls: games + rolls, hashes: events.length + 1 });
  house.seal();
  house.seal();
  assert.deepEqual([faults(), house.heard('record').length, chainsInUse()], [[], 1, 0]);

  house.session.rematch();
  const [hello, rematch] = house.sent.slice(-2);
  assert.deepEqual([hello.t, rematch.t], ['hello', 'rematch']);
  assert.notEqual(hello.tip, house.ledger.header.players[0].tip);
});

const HEADERS = {
  'another length': ['terms', { matchLength: 5, clock: { mode: 'standard', delay: 12, reserve: 600 } }],
  'a shorter clock': ['terms', { clock: { mode: 'standard', delay: 12, reserve: 5 } }],
  'no clock': ['terms', { clock: null }],
  beavers: ['terms', { beavers: true }],
  'auto-doubles': ['terms', { autoDoubleCap: 1 }],
  'another server key': ['header', { server: { pub: THEIR_KEY.pub, tip: OTHER } }],
  'a tip that is not ours': ['header', {}, { tip: OTHER }],
  'a key that is not ours': ['header', {}, { pub: SERVER_KEY.pub }],
};
for (const [name, [kind, ...changes]] of Object.entries(HEADERS)) {
  test(`a header with ${name} is not acknowledged`, () => {
    house.session.seek(TERMS);
    isCaught(kind, () => house.shakeHands(house.header(...changes)));
  });
}

test('a match that nobody asked for is not acknowledged', () => isCaught('terms', () => house.shakeHands()));

test('a match may be unrated though rated was asked, but not the reverse', () => {
  house.session.seek({ ...TERMS, rated: false });
  isCaught('terms', () => house.shakeHands());
  house.session.seek(TERMS);
  house.shakeHands(house.header({ rated: false }));
  assert.equal(house.all('ack').length, 1);
});

test('a hash is recomputed, never signed as given', () => {
  house.session.seek(TERMS);
  isCaught('header', () => house.say('handshake', { header: house.header(), h0: OTHER }));
});

test('a chain is never used under a second header', async () => {
  const second = house.begin().header({ matchId: 'match002' });
  await house.open();
  house.session.seek(TERMS);
  isCaught('second_match', () => house.shakeHands(second));
});

test('a handshake may use the tip before the latest, and terms asked for before a reload', async () => {
  house.session.seek(TERMS);
  const header = house.header();
  await house.open();
  house.shakeHands(header);
  assert.deepEqual([faults(), house.all('ack').length], [[], 1]);
});

const CHEATS = {
  'other dice': ['dice', 1, 'to-roll', (roll = house.rollOf(1)) => house.claim({ ...roll, dice: [(roll.dice[0] % 6) + 1, roll.dice[1]] })],
  'a server link off its chain': ['link', 1, 'to-roll', () => house.claim(house.rollOf(1, undefined, OTHER))],
  'an opponent link off its chain': ['link', 1, 'to-roll', () => house.claim(house.rollOf(1, OTHER))],
  'a wrong hash': ['hash', 1, 'to-roll', () => house.claim(house.rollOf(1), OTHER)],
  'an illegal play': ['rules', 1, 'to-move', () => house.claim({ type: 'play', seat: 1, hops: [] })],
  'a double out of turn': ['rules', 0, 'to-roll', () => house.claim({ type: 'double', seat: 1 })],
  'an unknown field': ['shape', 1, 'to-roll', () => house.claim({ type: 'double', seat: 1, extra: 1 })],
  'a double in our name': ['not_ours', 0, 'to-roll', () => house.claim({ type: 'double', seat: 0 })],
  'a play in our name': ['not_ours', 0, 'to-move', () => house.claim({ type: 'play', seat: 0, hops: house.plays()[0] })],
  'giving up in our name': ['not_ours', 1, 'to-roll', () => house.claim({ type: 'forfeit', seat: 0, reason: 'resigned' })],
  'an earlier event changed': ['history', 1, 'to-roll', () => house.claim({ n: 3, type: 'double', seat: 1 })],
  'a call for a link in mid-game': ['undue_link', 0, 'to-roll', () => house.say('need-entropy', { game: 2 })],
};
for (const [name, [kind, seat, phase, cheat]] of Object.entries(CHEATS)) {
  test(`${name} stops the client`, () => {
    house.begin().reach(seat, phase);
    isCaught(kind, () => cheat());
  });
}

test('a play other than the one sent stops the client', () => {
  const [sent, other] = house.begin().reach(0, 'to-move').plays();
  house.seat.act({ type: 'play', hops: sent });
  isCaught('not_ours', () => house.claim({ type: 'play', seat: 0, hops: other }));
});

test('a late call for a link, and an event heard twice, are passed over', () => {
  house.begin().sent = [];
  house.say('need-entropy', { game: 1 });
  house.say('event', { ev: house.ledger.events[0], hash: house.ledger.hashes[1] });
  assert.deepEqual([faults(), house.sent], [[], []]);
});

test('once sent, a roll is all that can be sent, even after a refusal and a reload', async () => {
  house.begin().reach(0, 'to-roll');
  assert.ok(house.seat.may({ type: 'double' }) && house.seat.act({ type: 'roll' }));
  const roll = house.last('action');
  assert.ok(follows(roll.action.x, house.ledger.links[0]));
  await house.open();
  house.resume();
  assert.deepEqual(house.all('action'), [roll]);
  house.say('error', { message: 'try something else' });
  assert.deepEqual([{ type: 'double' }, { type: 'resign', level: 1 }, { type: 'roll' }].map(each => house.seat.act(each)), [false, false, true]);
  assert.deepEqual(house.last('action'), roll);
});

test('an action is sent once however often it is clicked, and again if it gets no answer', () => {
  house.begin().reach(0, 'to-roll').sent = [];
  for (let click = 0; click < 3; click++) house.seat.act({ type: 'resign', level: 1 });
  assert.equal(house.all('action').length, 1);
  mock.timers.tick(5000);
  assert.deepEqual(house.all('action'), [house.sent[0], house.sent[0]]);
});

test('an action that landed unheard is known for our own, and only the head is signed', async () => {
  house.begin().reach(0, 'to-move');
  house.seat.act({ type: 'play', hops: house.plays()[0] });
  house.log(house.answer());
  house.log(house.rollOf(1));
  await reconnect();
  house.resume();
  assert.deepEqual([faults(), house.all('action'), house.all('sig').map(({ n }) => n)], [[], [], [house.match.eventCount]]);
});

const RESUMES = {
  'a log cut short': ['history', ({ events, hashes } = house.ledger) => house.resume({ events: events.slice(0, -1), hash: hashes.at(-2) })],
  'a log rewritten': ['history', ({ header, h0, events } = house.ledger) => {
    house.ledger = new Ledger(header, h0);
    for (const event of events) house.log({ ...event, ms: 1 });
    house.resume();
  }],
  'a double made for us meanwhile': ['not_ours', () => {
    house.log({ type: 'double', seat: 0 });
    house.resume();
  }],
  'a link that we never sent': ['link', () => house.resume({ lastLink: OTHER })],
};
for (const [name, [kind, cheat]] of Object.entries(RESUMES)) {
  test(`resuming into ${name} stops the client`, async () => {
    await house.begin().reach(0, 'to-roll').open();
    isCaught(kind, () => cheat());
  });
}

test('resuming in mid-game reveals no link, whatever the server says it needs', async () => {
  await house.begin().reach(0, 'to-roll').open();
  house.resume({ needEntropy: true });
  assert.deepEqual([faults(), house.all('entropy')], [['undue_link'], []]);
});

test('resuming acknowledges a missed handshake, and takes a pending link for the last', async () => {
  house.session.seek(TERMS);
  const header = house.header();
  house.ledger = new Ledger(header, headerHash(header));
  await house.open();
  house.resume({ acked: false });
  assert.equal(house.all('ack').length, 1);
  house.say('need-entropy', { game: 1 });
  const { x } = house.last('entropy');
  await house.open();
  house.resume({ lastLink: x });
  assert.deepEqual([faults(), house.all('entropy')], [[], []]);
  house.resume({ needEntropy: true });
  assert.equal(house.last('entropy').x, x);
});

test('another device can watch and give up, but not roll or sign', async () => {
  await house.begin().reach(0, 'to-roll').open(new Shelf());
  house.resume();
  assert.ok(house.seat.elsewhere && !house.seat.act({ type: 'roll' }) && house.seat.abandon());
  house.publish({ type: 'forfeit', seat: 0, reason: 'resigned' });
  assert.deepEqual([faults(), house.sent.map(({ t }) => t)], [[], ['hello', 'abandon']]);

  await house.open();
  house.seal();
  assert.deepEqual([faults(), house.heard('record').length, chainsInUse()], [[], 1, 0]);
});

test('a match begun under a key that has since been replaced can be watched, with no alarm', () => {
  const header = house.header({}, { pub: SERVER_KEY.pub });
  house.ledger = new Ledger(header, headerHash(header));
  house.resume({ seat: 0, needEntropy: true });
  assert.deepEqual([faults(), house.seat.elsewhere, house.sent.map(({ t }) => t)], [[], true, ['hello']]);
});

test('dice that cannot be played are passed after a second', () => {
  let seed = 1;
  const stuck = () => house.isAt(0, 'to-move') && !house.plays()[0].length;
  house.begin().playUntil(stuck, plays => plays[(seed = (seed * 48271) % 2147483647) % plays.length]);
  assert.ok(stuck());
  house.sent = [];
  mock.timers.tick(999);
  assert.deepEqual(house.sent, []);
  mock.timers.tick(1);
  assert.deepEqual(house.last('action').action, { type: 'play', hops: [] });
});

for (const [kind, seal] of Object.entries({
  result: () => house.seal({ result: { winner: 1, score: [0, 0], reason: 'timeout' } }),
  server_signature: () => house.seal({}, THEIR_KEY),
  hash: () => house.seal({ head: OTHER }),
})) {
  test(`a record with a wrong ${kind} is not accepted`, () => {
    house.begin().publish({ type: 'forfeit', seat: 1, reason: 'timeout' });
    isCaught(kind, seal);
    assert.deepEqual(house.heard('record'), []);
  });
}

test('the late record of one match does not disturb the next', async () => {
  house.begin().log({ type: 'forfeit', seat: 1, reason: 'timeout' });
  const first = house.ledger;
  const { seat } = (await house.open()).begin();
  house.ledger = first;
  house.seal();
  assert.deepEqual([house.seat === seat, faults(), house.heard('record'), chainsInUse()], [true, [], [], 1]);
});

test('any of several open seeks may be taken, as may one posted from another device', async () => {
  for (const matchLength of [3, 1, 5, 7, 9, 11]) house.session.seek({ ...TERMS, matchLength });
  house.shakeHands();
  assert.equal(house.all('ack').length, 1);
  await house.open(new Shelf());
  house.say('seeking', { matchLength: 3, clock: 'standard' });
  house.shakeHands();
  assert.equal(house.all('ack').length, 1);
});

test('a rematch offered from another device is played on this one, on the terms it was told', async () => {
  await house.open(new Shelf());
  house.say('rematch-sent', { matchLength: 3, clock: 'standard' });
  house.shakeHands();
  assert.deepEqual([faults(), house.all('ack').length], [[], 1]);
  await house.open(new Shelf());
  house.say('rematch-sent', { matchLength: 5, clock: 'standard' });
  isCaught('terms', () => house.shakeHands());
});

test('a restart keeps the chain, and any other abort clears it', () => {
  house.begin().say('aborted', { reason: 'server restart', resumable: true });
  assert.deepEqual([chainsInUse(), house.heard('aborted').length], [1, 0]);
  house.say('aborted', { reason: 'idle' });
  assert.deepEqual([chainsInUse(), house.heard('aborted').length], [0, 1]);
});

test('unspent secrets do not pile up, or push out a match', async () => {
  house.begin();
  for (let load = 0; load < 30; load++) {
    mock.timers.tick(1);
    await house.open();
  }
  const kept = JSON.parse(house.shelf.get(`backgammon.chain.${house.last('hello').tip}`));
  assert.deepEqual([house.shelf.size, chainsInUse(), new Chain(kept.secret).tip], [25, 1, house.last('hello').tip]);
});

test('a silent socket is noticed, and so is a gap in the events', async () => {
  house.begin();
  mock.timers.tick(2500);
  assert.equal(house.sent.at(-1).t, 'lobby');
  mock.timers.tick(4000);
  mock.timers.tick(250);
  assert.equal(house.sockets.length, 2);
  await house.greet();
  house.resume();
  house.claim({ n: 9, type: 'double', seat: 1 });
  assert.deepEqual([faults(), house.heard('lost').length], [[], 2]);
});

test('a superseded page stays away until asked to play here', () => {
  house.begin().reach(0, 'to-roll').say('superseded');
  mock.timers.tick(60_000);
  assert.deepEqual([house.sockets.length, house.seat.act({ type: 'roll' })], [1, false]);
  house.session.playHere();
  assert.equal(house.sockets.length, 2);
});

test('a kicked page does not come back, and a warning refuses nothing', () => {
  house.begin().reach(0, 'to-roll').seat.act({ type: 'roll' });
  house.say('error', { kind: 'warning', id: 7, message: 'Play nicely.' });
  assert.deepEqual([house.heard('notice').length, house.heard('error'), house.seat.pending], [1, [], { type: 'roll' }]);
  house.hangUp(4001);
  mock.timers.tick(60_000);
  assert.deepEqual([house.sockets.length, house.heard('stopped')[0].cause], [1, 'kicked']);
});
