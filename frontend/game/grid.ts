import { create } from '../site/dom';

interface Owner {
  /** Enter, or a screen reader's click. */
  touch(index: number): void;
  /** False if the key means nothing on this board. */
  pressed(event: KeyboardEvent): boolean;
}

/** Unseen cells over a board, through which a keyboard or a screen reader reaches it. Indices are in reading order. */
export class Grid {
  readonly cells: HTMLElement[] = [];
  cursor = 0;

  constructor(
    private readonly element: HTMLElement,
    rows: number,
    private readonly columns: number,
    private readonly owner: Owner,
  ) {
    for (let count = 0; count < rows; count++) {
      const row = element.appendChild(create('div'));
      row.setAttribute('role', 'row');
      for (let column = 0; column < columns; column++) this.addCell(row);
    }
    element.addEventListener('keydown', event => this.pressed(event));
  }

  label(describe: (index: number) => string): void {
    this.cells.forEach((cell, index) => {
      const label = describe(index);
      if (cell.getAttribute('aria-label') !== label) cell.setAttribute('aria-label', label);
    });
  }

  /** Moves the cursor, and with it the focus, if that is in the grid. */
  point(index: number): void {
    this.cursor = index;
    this.cells.forEach((cell, each) => (cell.tabIndex = each === index ? 0 : -1));
    if (this.element.contains(document.activeElement)) this.cells[index]?.focus({ preventScroll: true });
  }

  private addCell(row: HTMLElement): void {
    const cell = row.appendChild(create('div'));
    const index = this.cells.push(cell) - 1;
    cell.setAttribute('role', 'gridcell');
    cell.addEventListener('focus', () => this.point(index));
    // Only a screen reader can click here: the pointer passes through.
    cell.addEventListener('click', () => this.owner.touch(index));
  }

  private pressed(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { cells, columns, cursor } = this;
    const first = cursor - (cursor % columns);
    const last = first + columns - 1;
    const target = {
      ArrowLeft: Math.max(first, cursor - 1),
      ArrowRight: Math.min(last, cursor + 1),
      ArrowUp: first > 0 ? cursor - columns : cursor,
      ArrowDown: last < cells.length - 1 ? cursor + columns : cursor,
      Home: first,
      End: last,
    }[event.key];
    if (target !== undefined) this.point(target);
    else if (event.key === 'Enter') this.owner.touch(cursor);
    else if (!this.owner.pressed(event)) return;
    event.preventDefault();
  }
}
