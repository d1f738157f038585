import { create, find } from '../../site/dom';
import { BAR, facing, OFF, type Pos, type SeatNo } from '../core/board';
import type { Hand } from './hand';
import { BAR_X, type Layout, POINT, RAIL, TRAY_X, WIDTH } from './layout';
import { type Cast, describePlace } from './wording';

const span = (from: number, step: number) => Array.from({ length: 6 }, (_, count) => from + count * step);
/** Places as they are drawn: the top row, then the bottom. */
const PLACES = [...span(12, 1), BAR, ...span(18, 1), OFF, ...span(11, -1), BAR, ...span(5, -1), OFF];
const COLUMNS = PLACES.length / 2;

/** An unseen grid over the board, through which a keyboard or a screen reader reaches its points. */
export class Points {
  private readonly grid = find('.points');
  private readonly cells: HTMLElement[] = [];
  private cursor = PLACES.indexOf(5);
  private flipped = false;

  constructor(
    private readonly story: Cast,
    private readonly hand: Hand,
  ) {
    for (let count = 0; count < 2; count++) {
      const row = this.grid.appendChild(create('div'));
      row.setAttribute('role', 'row');
      for (let column = 0; column < COLUMNS; column++) this.addCell(row);
    }
    this.point(this.cursor, false);
    this.grid.addEventListener('keydown', event => this.pressed(event));
  }

  show(pos: Pos, layout: Layout, near: SeatNo, reader: SeatNo): void {
    this.flipped = near !== reader;
    const percent = (length: number, whole: number) => `${(100 * length) / whole}%`;
    this.cells.forEach((cell, order) => {
      const place = PLACES[order] ?? 0;
      const label = describePlace(this.story, pos, reader, this.indexOf(order));
      if (cell.getAttribute('aria-label') !== label) cell.setAttribute('aria-label', label);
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

  private addCell(row: HTMLElement): void {
    const cell = row.appendChild(create('div'));
    const order = this.cells.push(cell) - 1;
    cell.setAttribute('role', 'gridcell');
    cell.addEventListener('focus', () => this.point(order, false));
    // Only a screen reader can click here: the pointer passes through.
    cell.addEventListener('click', () => this.hand.touch(this.indexOf(order)));
  }

  private point(order: number, focus = true): void {
    this.cursor = order;
    this.cells.forEach((cell, each) => (cell.tabIndex = each === order ? 0 : -1));
    if (focus) this.cells[order]?.focus({ preventScroll: true });
  }

  private pressed(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { key } = event;
    const { cursor } = this;
    const column = cursor % COLUMNS;
    const target = {
      ArrowLeft: column > 0 ? cursor - 1 : cursor,
      ArrowRight: column < COLUMNS - 1 ? cursor + 1 : cursor,
      ArrowUp: column,
      ArrowDown: column + COLUMNS,
      Home: cursor - column,
      End: cursor - column + COLUMNS - 1,
    }[key];
    if (target !== undefined) this.point(target);
    else if (key === 'Enter') this.hand.touch(this.indexOf(cursor));
    else if (key === 'n') this.seek();
    else return;
    event.preventDefault();
  }

  /** The next checker that can move or, with one in hand, the next place for it. */
  private seek(): void {
    const hints = this.hand.hints;
    if (!hints) return;
    const choices = hints.chosen === null ? hints.movable : [...hints.targets.keys()].reverse();
    const next = choices[(choices.indexOf(this.indexOf(this.cursor)) + 1) % choices.length];
    const orders = [...PLACES.keys()].filter(order => this.indexOf(order) === next);
    // The player's own half of the bar is the top one, and of the tray the bottom one.
    const order = orders.at((next === OFF) === this.flipped ? 0 : -1);
    if (order !== undefined) this.point(order);
  }
}
