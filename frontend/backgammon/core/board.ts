// The checkers. games/rules/backgammon/board.py has the same rules.

export type Pair<T> = readonly [T, T];
export type SeatNo = 0 | 1;
/** 26 counts as their owner sees them: points 1 to 24, the bar, and those borne off. */
export type Side = readonly number[];
export type Pos = Pair<Side>;
export type Dice = Pair<number>;

/** One checker moved by one die, in the mover's numbering. */
export interface Hop {
  from: number;
  to: number;
  die: number;
}

export const SEATS = [0, 1] as const;
export const BAR = 24;
export const OFF = 25;
export const CHECKERS = 15;
const HOME_POINTS = 6;

const FIRST_SIDE: Side = Object.assign(Array<number>(26).fill(0), { 23: 2, 12: 5, 7: 3, 5: 5 });
export const START: Pos = [FIRST_SIDE, FIRST_SIDE];

export const other = (seat: SeatNo): SeatNo => (seat ? 0 : 1);
/** The same point as the opponent numbers it. */
export const facing = (index: number) => 23 - index;
export const at = (side: Side, index: number) => side[index] ?? 0;
export const pips = (side: Side) => side.reduce((sum, count, index) => (index === OFF ? sum : sum + count * (index + 1)), 0);
const sameHop = (a: Hop, b: Hop) => a.from === b.from && a.to === b.to && a.die === b.die;
export const hits = (pos: Pos, seat: SeatNo, { to }: Hop) => to !== OFF && at(pos[other(seat)], facing(to)) === 1;

export function withSeat<T>(pair: Pair<T>, seat: SeatNo, value: T): Pair<T> {
  return seat ? [pair[0], value] : [value, pair[1]];
}

/** The position after hops that are taken to be playable. */
export function moved(pos: Pos, seat: SeatNo, hops: readonly Hop[]): Pos {
  return hops.reduce<Pos>((before, hop) => {
    const shift = (side: Side, from: number, to: number) => side.with(from, at(side, from) - 1).with(to, at(side, to) + 1);
    const theirs = before[other(seat)];
    const after = hits(before, seat, hop) ? shift(theirs, facing(hop.to), BAR) : theirs;
    return withSeat([after, after], seat, shift(before[seat], hop.from, hop.to));
  }, pos);
}

/** The dice that `made` has not used. A double gives four. */
export function diceLeft([a, b]: Dice, made: readonly Hop[] = []): number[] {
  return made.reduce((left, hop) => without(left, hop.die), a === b ? [a, a, a, a] : [a, b]);
}

/** The hops that can follow `made` on the way to a legal play. None once the play is complete. */
export function nextHops(pos: Pos, seat: SeatNo, dice: Dice, made: readonly Hop[] = []): Hop[] {
  const owed = mostHops(pos, seat, diceLeft(dice));
  const now = moved(pos, seat, made);
  const left = diceLeft(dice, made);
  const larger = Math.max(...dice);
  const largerOnly = owed === 1 && hopsBy(pos, seat, larger).length > 0;
  return [...new Set(left)]
    .flatMap(die => hopsBy(now, seat, die))
    .filter(hop => {
      const after = moved(now, seat, [hop]);
      if (at(after[seat], OFF) === CHECKERS) return true;
      if (largerOnly && hop.die !== larger) return false;
      return made.length + 1 + mostHops(after, seat, without(left, hop.die)) >= owed;
    });
}

export function isLegal(pos: Pos, seat: SeatNo, dice: Dice, hops: readonly Hop[]): boolean {
  const choices = (count: number) => nextHops(pos, seat, dice, hops.slice(0, count));
  return hops.every((hop, count) => choices(count).some(each => sameHop(each, hop))) && !choices(hops.length).length;
}

/** Every legal play, once up to order. `[[]]` if nothing can move. */
export function legalPlays(pos: Pos, seat: SeatNo, dice: Dice): Hop[][] {
  const follows = (hop: Hop, last?: Hop) => !last || hop.from < last.from || (hop.from === last.from && hop.die <= last.die);
  const extend = (made: Hop[]): Hop[][] => {
    const choices = nextHops(pos, seat, dice, made);
    if (!choices.length) return [made];
    return choices.filter(hop => follows(hop, made.at(-1))).flatMap(hop => extend([...made, hop]));
  };
  return extend([]);
}

/** What one die allows, leaving aside the duty to use the others. */
function hopsBy(pos: Pos, seat: SeatNo, die: number): Hop[] {
  const own = pos[seat];
  const rearmost = own.findLastIndex((count, index) => count > 0 && index !== OFF);
  const hops: Hop[] = [];
  for (let from = rearmost; from >= (rearmost === BAR ? BAR : 0); from--) {
    if (!own[from]) continue;
    const to = from - die;
    if (to >= 0) {
      if (at(pos[other(seat)], facing(to)) < 2) hops.push({ from, to, die });
    } else if (rearmost < HOME_POINTS && (to === -1 || from === rearmost)) {
      hops.push({ from, to: OFF, die });
    }
  }
  return hops;
}

function mostHops(pos: Pos, seat: SeatNo, dice: number[]): number {
  let most = 0;
  for (const die of new Set(dice)) {
    for (const hop of hopsBy(pos, seat, die)) {
      most = Math.max(most, 1 + mostHops(moved(pos, seat, [hop]), seat, without(dice, die)));
      if (most === dice.length) return most;
    }
  }
  return most;
}

const without = (dice: number[], die: number) => dice.toSpliced(dice.indexOf(die), 1);
