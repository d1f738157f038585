import { Grid } from '../../game/grid';
import { find } from '../../site/dom';
import { BAR, facing, OFF, type Pos, type SeatNo } from '../core/board';
import type { Hand } from './hand';
import { BAR_X, type Layout, POINT, RAIL, TRAY_X, WIDTH } from './layout';
import { type Cast, describePlace } from './wording';

const span = (from: number, step: number) => Array.from({ length: 6 }, (_, count) => from + count * step);
/** Places as they are drawn: the top row, then the bottom. */
const PLACES = [...span(12, 1), BAR, ...span(18, 1), OFF, ...span(11, -1), BAR, ...span(5, -1), OFF];
const COLUMNS = PLACES.length / 2;

/** The board's points, for a keyboard or a screen reader. */
export class Points {
  private readonly grid = new Grid(find('.points'), 2, COLUMNS, {
    touch: order => this.hand.touch(this.indexOf(order)),
    pressed: ({ key }) => {
      if (key === 'n') this.seek();
      return key === 'n';
    },
  });
  private flipped = false;

  constructor(
    private readonly story: Cast,
    private readonly hand: Hand,
  ) {
    this.grid.point(PLACES.indexOf(5));
  }

  show(pos: Pos, layout: Layout, near: SeatNo, reader: SeatNo): void {
    this.flipped = near !== reader;
    const percent = (length: number, whole: number) => `${(100 * length) / whole}%`;
    this.grid.label(order => describePlace(this.story, pos, reader, this.indexOf(order)));
    this.grid.cells.forEach((cell, order) => {
      const place = PLACES[order] ?? 0;
      Object.assign(cell.style, {
        left: percent(place === BAR ? BAR_X : place === OFF ? TRAY_X : layout.x(place) - POINT / 2, WIDTH),
        top: percent(order < COLUMNS ? RAIL : layout.height - RAIL - layout.reach, layout.height),
        width: percent(POINT, WIDTH),
        height: percent(layout.reach, layout.height),
      });
    });
  }

  /** In the reader's numbering. */
  private indexOf(order: number): number {
    const place = PLACES[order] ?? 0;
    return this.flipped && place < BAR ? facing(place) : place;
  }

  /** The next checker that can move or, with one in hand, the next place for it. */
  private seek(): void {
    const hints = this.hand.hints;
    if (!hints) return;
    const choices = hints.chosen === null ? hints.movable : [...hints.targets.keys()].reverse();
    const next = choices[(choices.indexOf(this.indexOf(this.grid.cursor)) + 1) % choices.length];
    const orders = [...PLACES.keys()].filter(order => this.indexOf(order) === next);
    // The player's own half of the bar is the top one, and of the tray the bottom one.
    const order = orders.at((next === OFF) === this.flipped ? 0 : -1);
    if (order !== undefined) this.grid.point(order);
  }
}
