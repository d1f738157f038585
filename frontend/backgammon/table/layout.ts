// Where things are on the board. A point is 100 units wide, and the height follows the window.
// A place is an index in the near player's numbering: their home is at the bottom right.

import { BAR, facing, OFF } from '../core/board';

export type Spot = [x: number, y: number];

export const POINT = 100;
export const RADIUS = 47;
export const HALF = 6 * POINT;
const EDGE = 20;
/** The frame above and below, which carries the points' numbers. */
export const RAIL = 50;
export const LEFT_X = EDGE;
export const BAR_X = LEFT_X + HALF;
export const RIGHT_X = BAR_X + POINT;
export const TRAY_X = RIGHT_X + HALF + EDGE;
export const WIDTH = TRAY_X + POINT + EDGE;
export const SLAB = 26;

const LEAST_HEIGHT = 1200;
/** Kept clear between the two rows, for the dice. */
const LANE = 160;
const STEP = 2 * RADIUS;

export class Layout {
  readonly height: number;
  readonly middle: number;
  /** The length of a point. */
  readonly reach: number;

  constructor(heightOverWidth: number) {
    this.height = Math.max(LEAST_HEIGHT, Math.round(WIDTH * heightOverWidth));
    this.middle = this.height / 2;
    this.reach = Math.min(this.middle - RAIL - LANE / 2, (this.middle - RAIL) * 0.84 + 8);
  }

  /** The centre line of a point. */
  x(place: number): number {
    const column = place < 12 ? 11 - place : place - 12;
    return (column < 6 ? LEFT_X : LEFT_X + POINT) + (column + 0.5) * POINT;
  }

  /** So far from the top or bottom rail. */
  y(top: boolean, inset: number): number {
    return top ? RAIL + inset : this.height - RAIL - inset;
  }

  /** Whether so many checkers on an index overlap, and so need their number written. */
  crowded(index: number, count: number): boolean {
    return index !== OFF && count * STEP > this.room(index) + 1;
  }

  /** The `level`th of `count` checkers, at an index in their owner's numbering. */
  spot(near: boolean, index: number, level: number, count: number): Spot {
    if (index === OFF) return [TRAY_X + POINT / 2, this.y(!near, (level + 0.5) * (SLAB + 3) + 4)];
    const step = this.crowded(index, count) ? (this.room(index) - STEP) / (count - 1) : STEP;
    // A checker on the bar waits on the side where it will enter.
    if (index === BAR) return [BAR_X + POINT / 2, this.middle + (near ? -1 : 1) * (LANE / 2 + RADIUS + level * step)];
    const place = near ? index : facing(index);
    return [this.x(place), this.y(place >= 12, RADIUS + 2 + level * step)];
  }

  /** What is under a pointer. Every part of the board belongs to some place, so a finger cannot miss. */
  placeAt([x, y]: Spot): number | null {
    if (x < -POINT || x > WIDTH + POINT || y < -POINT || y > this.height + POINT) return null;
    if (x > TRAY_X - EDGE / 2) return OFF;
    if (x >= BAR_X && x < RIGHT_X) return BAR;
    const column = Math.max(0, Math.min(11, Math.floor((x - LEFT_X - (x < BAR_X ? 0 : POINT)) / POINT)));
    return y < this.middle ? 12 + column : 11 - column;
  }

  private room(index: number): number {
    return index === BAR ? 3 * STEP : this.reach;
  }
}
