// The match page's drafts and notation, on the positions of seeded random games.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BAR, isLegal, legalPlays, moved, OFF, START } from '../../frontend/backgammon/core/board';
import { Draft } from '../../frontend/backgammon/table/draft';
import { readPlay, writePlay } from '../../frontend/backgammon/table/notation';

let seed = 1;
const below = count => (seed = (seed * 48271) % 2147483647) % count;
const pick = items => items[below(items.length)];
const side = piles => Object.assign(Array(26).fill(0), piles);

function* turns(games) {
  for (let game = 0; game < games; game++) {
    for (let pos = START, seat = 0; pos.every(each => each[OFF] < 15); seat = 1 - seat) {
      const dice = [1 + below(6), 1 + below(6)];
      const hops = pick(legalPlays(pos, seat, dice));
      if (hops.length) yield { pos, seat, dice, hops };
      pos = moved(pos, seat, hops);
    }
  }
}

test('a play that is written down and typed back, in either order, is the same play', () => {
  for (const { pos, seat, dice, hops } of turns(8)) {
    const words = writePlay(pos, seat, hops).split(' ');
    for (const typed of [words.join(' '), words.toReversed().join(', ').toUpperCase()]) {
      const read = readPlay(new Draft(pos, seat, dice), typed);
      assert.ok(Array.isArray(read) && isLegal(pos, seat, dice, read), `${dice}: ${typed}`);
      assert.deepEqual(moved(pos, seat, read), moved(pos, seat, hops), `${dice}: ${typed}`);
    }
  }
});

test('following any of the targets shown ends in a legal play, and undoing it leaves no trace', () => {
  for (const { pos, seat, dice } of turns(5)) {
    const draft = new Draft(pos, seat, dice);
    while (!draft.complete) draft.add(pick([...draft.targets(pick(draft.next()).from).values()]));
    assert.ok(isLegal(pos, seat, dice, draft.hops));
    while (draft.hops.length) draft.undo();
    assert.deepEqual(draft.pos, pos);
  }
});

test('the order of the dice chooses the way, and typing hits only where it says so', () => {
  // A blot on the 18 point, which 24/13 passes if the six goes first.
  const draft = new Draft([side({ 23: 1, 5: 14 }), side({ 6: 1, 2: 14 })], 0, [5, 6]);
  const way = hops => writePlay(draft.start, 0, hops);
  assert.equal(way(draft.targets(23).get(12)), '24/18* 18/13');
  assert.equal(way(readPlay(draft, '24/13')), '24/13');
  assert.equal(way(readPlay(draft, '24/18*/13')), '24/18* 18/13');
  draft.swap();
  assert.equal(way(draft.targets(23).get(12)), '24/13');
});

test('what is not a move is told from what is not legal', () => {
  const read = typed => readPlay(new Draft([side({ [BAR]: 1, 12: 14 }), START[1]], 0, [2, 2]), typed);
  for (const typed of ['e4', '8', '26/24', '8/', '13/11(5)', 'constructor/off', '*']) assert.equal(read(typed), 'unreadable', typed);
  for (const typed of ['13/11', 'bar/22', '11/13', 'off/bar', 'b/23 13/11(4)']) assert.equal(read(typed), 'illegal', typed);
  assert.equal(read('25-23 13/11(3)').length, 4);
});
