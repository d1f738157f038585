// Plays as players write them: 24/18*/13, bar/22, 8/5(2), 6/off.

import { BAR, hits, type Hop, moved, OFF, type Pos, type SeatNo } from '../core/board';
import type { Draft } from './draft';

/** A checker's way from one place to another, without a stop that matters. */
export interface Leg {
  from: number;
  to: number;
  hit: boolean;
}

const MOST_LEGS = 4;
const WORD = /^(\w+(?:[/-]\w+)+)(?:\(([1-4])\))?$/;
const NAMED: Record<string, number> = { bar: BAR, b: BAR, 25: BAR, off: OFF, o: OFF, 0: OFF };

/** Hops joined where one checker goes on without having hit, from the rearmost. */
export function legs(pos: Pos, seat: SeatNo, hops: readonly Hop[]): Leg[] {
  const joined: Leg[] = [];
  hops.forEach((hop, count) => {
    const hit = hits(moved(pos, seat, hops.slice(0, count)), seat, hop);
    const earlier = joined.find(leg => leg.to === hop.from && !leg.hit);
    if (earlier) Object.assign(earlier, { to: hop.to, hit });
    else joined.push({ from: hop.from, to: hop.to, hit });
  });
  return joined.sort((a, b) => b.from - a.from || b.to - a.to);
}

export function writePlay(pos: Pos, seat: SeatNo, hops: readonly Hop[]): string {
  const name = (index: number) => (index === BAR ? 'bar' : index === OFF ? 'off' : index + 1);
  const all = legs(pos, seat, hops);
  const words = all.map(({ from, to }) => {
    const same = all.filter(leg => leg.from === from && leg.to === to);
    return `${name(from)}/${name(to)}${same.some(leg => leg.hit) ? '*' : ''}${same.length > 1 ? `(${same.length})` : ''}`;
  });
  return [...new Set(words)].join(' ');
}

/** The hops that typed text adds to a draft. They complete the play if any reading does. */
export function readPlay(draft: Draft, typed: string): Hop[] | 'unreadable' | 'illegal' {
  const wanted = parse(typed);
  if (!wanted) return 'unreadable';
  const found = wanted.length > MOST_LEGS ? [] : [...readings(draft, wanted, [])];
  return found.find(hops => !draft.next(hops).length) ?? found[0] ?? 'illegal';
}

function parse(typed: string): Leg[] | null {
  const wanted: Leg[] = [];
  for (const word of typed.toLowerCase().replaceAll('*', '').split(/[\s,]+/).filter(Boolean)) {
    const [, path, times = 1] = WORD.exec(word) ?? [];
    const places = path?.split(/[/-]/).map(name => (Object.hasOwn(NAMED, name) ? NAMED[name] : /^(1?\d|2[0-4])$/.test(name) ? +name - 1 : undefined));
    if (!places?.every(place => place !== undefined)) return null;
    const way = places.slice(1).map((to, index) => ({ from: places[index] ?? to, to, hit: false }));
    for (let count = 0; count < +times; count++) wanted.push(...way);
  }
  return wanted.length ? wanted : null;
}

/** In any order, since "6/off 8/5" is written as often as the order that can be played. */
function* readings(draft: Draft, wanted: Leg[], made: Hop[]): Generator<Hop[]> {
  if (!wanted.length) yield made;
  const pos = moved(draft.pos, draft.seat, made);
  // A hit on the way is written out, so a way with none is what is meant.
  const hitsOnTheWay = (route: Hop[]) => route.slice(0, -1).filter(hop => hits(pos, draft.seat, hop)).length;
  for (const [index, { from, to }] of wanted.entries()) {
    const routes = draft.routes(from, made).filter(route => route.at(-1)?.to === to);
    for (const route of routes.sort((a, b) => hitsOnTheWay(a) - hitsOnTheWay(b))) {
      yield* readings(draft, wanted.toSpliced(index, 1), [...made, ...route]);
    }
  }
}
