// Exactly what a header, an event and a record may hold. No check goes deeper than the shape it expects.

import { Fault } from './fault';
import type { Header, MatchEvent, MatchRecord } from './messages';

/** The path to the first thing that is wrong, or null. */
type Shape = (value: unknown) => string | null;

const test = (passes: (value: unknown) => boolean): Shape => value => (passes(value) ? null : '');
const oneOf = (...choices: unknown[]) => test(value => choices.includes(value));
const text = (pattern: RegExp) => test(value => typeof value === 'string' && pattern.test(value));
const whole = (least = 0, most = Infinity) => test(value => Number.isSafeInteger(value) && Number(value) >= least && Number(value) <= most);
const orNull = (shape: Shape): Shape => value => (value === null ? null : shape(value));

function list(item: Shape, shortest = 0, longest = Infinity): Shape {
  return value => {
    if (!Array.isArray(value) || value.length < shortest || value.length > longest) return '';
    const index = value.findIndex(each => item(each) !== null);
    return index < 0 ? null : `[${index}]${item(value[index])}`;
  };
}

function fields(shapes: Record<string, Shape>): Shape {
  return value => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return '';
    for (const [key, shape] of Object.entries(shapes)) {
      const path = shape((value as Record<string, unknown>)[key]);
      if (path !== null) return `.${key}${path}`;
    }
    const unknown = Object.keys(value).find(key => !Object.hasOwn(shapes, key));
    return unknown === undefined ? null : `.${unknown.slice(0, 40)}`;
  };
}

const pair = (item: Shape) => list(item, 2, 2);
const flag = oneOf(true, false);
const seat = oneOf(0, 1);
const die = whole(1, 6);
const name = text(/^.{1,100}$/u);
const hex32 = text(/^[0-9a-f]{64}$/);
const signature = text(/^[0-9a-f]{128}$/);
const FORFEITS = ['resigned', 'timeout', 'disconnected', 'adjudicated'];

const header = fields({
  v: oneOf(1),
  dice: oneOf('bg1'),
  matchId: name,
  created: whole(),
  matchLength: whole(1),
  beavers: flag,
  autoDoubleCap: whole(0, 3),
  rated: flag,
  clock: orNull(fields({ mode: oneOf('standard', 'speed'), delay: whole(), reserve: whole() })),
  server: fields({ pub: hex32, tip: hex32 }),
  players: pair(fields({ pub: orNull(hex32), tip: hex32, bot: orNull(fields({ engine: name, difficulty: oneOf('easy', 'medium', 'hard') })) })),
});

const EVENT_FIELDS: Record<MatchEvent['type'], Record<string, Shape>> = {
  newgame: { game: whole(1), x: pair(hex32), s: hex32 },
  open: { dice: pair(die), ties: whole() },
  roll: { seat, x: hex32, s: hex32, dice: pair(die) },
  play: { seat, hops: list(fields({ from: whole(0, 24), to: whole(0, 25), die }), 0, 4) },
  double: { seat },
  take: { seat },
  pass: { seat },
  beaver: { seat },
  resign: { seat, level: whole(1, 3) },
  'resign-accept': { seat },
  'resign-decline': { seat },
  forfeit: { seat, reason: oneOf(...FORFEITS) },
};
const EVENTS = new Map<unknown, Shape>(
  Object.entries(EVENT_FIELDS).map(([type, own]) => [type, fields({ n: whole(), type: name, ms: whole(), ...own })]),
);

const record = fields({
  v: oneOf(1),
  header,
  h0: hex32,
  acks: pair(orNull(signature)),
  // Each is looked at in its turn, so that the fault names it.
  events: test(Array.isArray),
  sigs: pair(list(orNull(signature))),
  head: hex32,
  result: fields({ winner: seat, score: pair(whole()), reason: oneOf('score', ...FORFEITS) }),
  serverSig: signature,
});

function insist(path: string | null, n: number | null = null): void {
  if (path !== null) throw new Fault('shape', n, path.slice(1));
}

export function checkHeader(value: unknown): asserts value is Header {
  insist(header(value));
}

export function checkEvent(value: unknown, n: number): asserts value is MatchEvent {
  const shape = EVENTS.get((value as MatchEvent | null)?.type);
  insist(shape ? shape(value) : '.type', n);
}

export function checkRecord(value: unknown): asserts value is MatchRecord {
  insist(record(value));
  const { events, sigs } = value as MatchRecord;
  events.forEach((event, index) => checkEvent(event, index + 1));
  if (sigs.some(own => own.length !== events.length)) insist('.sigs');
}
