// What the board shows at one moment of the match.

import { at, type Dice, type Hop, moved, OFF, other, type Pos, type SeatNo, SEATS, START } from '../core/board';
import type { Cube, Die } from './dice';
import type { Draft } from './draft';
import type { Story } from './story';

/** An index for each checker that a play took away, and for each that it brought. */
export interface Trace {
  seat: SeatNo;
  left: number[];
  arrived: number[];
}

export interface Scene {
  pos: Pos;
  dice: Die[];
  /** Whose dice they are, and which event threw them. */
  thrower: SeatNo;
  thrownBy: number;
  cube: Cube;
  crawford: boolean;
  trace: Trace | null;
}

/** After event `n`, and after `hops` of the play that follows it. */
export function sceneAt(story: Story, n: number, hops: readonly Hop[] = [], draft: Draft | null = null): Scene {
  const { game, isCrawfordGame, header } = story.after(n);
  const event = story.event(n);
  const mover = game?.turn ?? 0;
  const made = draft?.hops ?? hops;
  const pos = moved(game?.pos ?? START, mover, made);

  const thrownBy = latest(story, n, ['roll', 'open']);
  const thrown = story.after(thrownBy).game;
  const opening = story.event(thrownBy)?.type === 'open';
  // Dice that have been played stay in view until something else happens.
  const dice = thrown?.dice && (game?.dice || event?.type === 'play') ? lay(thrown.dice, thrown.turn ?? 0, opening, draft) : [];

  const offerer = game?.cubeOfferedBy ?? null;
  const cubeless = isCrawfordGame || header.matchLength === 1;
  return {
    pos,
    dice,
    thrower: thrown?.turn ?? 0,
    thrownBy,
    cube: {
      value: cubeless ? null : (game?.pendingCube ?? game?.cube.value ?? 1),
      owner: game?.cube.owner ?? null,
      offeredTo: offerer === null ? null : other(offerer),
    },
    crawford: isCrawfordGame,
    trace: made.length && game ? trace(game.pos, pos, mover) : lastTrace(story, n),
  };
}

/** The number of this game's last event of these types, up to `n`. 0 if there is none. */
export function latest(story: Story, n: number, types: string[]): number {
  for (let each = n; each > 0 && story.event(each)?.type !== 'newgame'; each--) {
    if (types.includes(story.event(each)?.type ?? '')) return each;
  }
  return 0;
}

/** The opening roll is one die of each player's. A double being played is laid out as four. */
export function lay(dice: Dice, seat: SeatNo, opening: boolean, draft: Draft | null): Die[] {
  const [first, second] = draft?.order ?? [Math.max(...dice), Math.min(...dice)];
  const faces = draft && first === second ? [first, first, first, first] : [first, second];
  const left = draft && (draft.complete ? [] : draft.left);
  return faces.map((face, index) => ({
    face,
    seat: opening ? (SEATS.find(each => dice[each] === face) ?? seat) : seat,
    spent: !!left && (first === second ? index < faces.length - left.length : !left.includes(face)),
  }));
}

function lastTrace(story: Story, n: number): Trace | null {
  const played = latest(story, n, ['play']);
  const [before, after] = [story.after(played - 1).game, story.after(played).game];
  return played && before && after ? trace(before.pos, after.pos, before.turn ?? 0) : null;
}

export function trace(before: Pos, after: Pos, seat: SeatNo): Trace {
  const gained = (from: Pos, to: Pos) =>
    to[seat].flatMap((count, index) => (index === OFF ? [] : Array<number>(Math.max(0, count - at(from[seat], index))).fill(index)));
  return { seat, left: gained(after, before), arrived: gained(before, after) };
}
