import type { Board } from 'chessops/board';
import type { Color, Role, Square, SquareName } from 'chessops/types';
import { charToRole, makeSquare, opposite } from 'chessops/util';
import { announce } from '../game/announcer';
import { create, find } from '../site/dom';
import { say } from '../site/phrases';
import { describePiece } from './wording';

interface Hand {
  /** Picks up the piece on this square, or puts the one in hand there. */
  touch(square: SquareName): void;
  letGo(): void;
}

/** An unseen grid over the board, through which a keyboard or a screen reader reaches its squares. */
export class Squares {
  private readonly grid = find('.squares');
  /** In reading order. */
  private readonly cells: HTMLElement[] = [];
  private board: Board | undefined;
  private orientation: Color = 'white';
  private cursor: Square;

  constructor(
    private readonly side: Color,
    private readonly hand: Hand,
  ) {
    this.cursor = side === 'white' ? 12 : 52; // the king's pawn
    for (let rank = 0; rank < 8; rank++) {
      const row = this.grid.appendChild(create('div'));
      row.setAttribute('role', 'row');
      for (let file = 0; file < 8; file++) this.addCell(row);
    }
    this.grid.addEventListener('keydown', event => this.pressed(event));
  }

  show(board: Board, orientation: Color): void {
    this.board = board;
    this.orientation = orientation;
    this.cells.forEach((cell, index) => {
      const square = this.turned(index);
      const piece = board.get(square);
      const label = piece ? `${makeSquare(square)}, ${describePiece(piece)}` : makeSquare(square);
      if (cell.getAttribute('aria-label') !== label) cell.setAttribute('aria-label', label);
    });
    this.point(this.cursor, this.grid.contains(document.activeElement));
  }

  private addCell(row: HTMLElement): void {
    const cell = row.appendChild(create('div'));
    const index = this.cells.push(cell) - 1;
    cell.setAttribute('role', 'gridcell');
    cell.addEventListener('focus', () => this.point(this.turned(index), false));
    // Only a screen reader can click here: the pointer passes through.
    cell.addEventListener('click', () => this.hand.touch(makeSquare(this.turned(index))));
  }

  /** A square's place among the cells, and equally a cell's square. */
  private turned(index: number): number {
    return index ^ (this.orientation === 'white' ? 56 : 7);
  }

  private point(square: Square, focus = true): void {
    this.cursor = square;
    const pointed = this.cells[this.turned(square)];
    for (const cell of this.cells) cell.tabIndex = cell === pointed ? 0 : -1;
    if (focus) pointed?.focus({ preventScroll: true });
  }

  private pressed(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { key } = event;
    const index = this.turned(this.cursor);
    const column = index % 8;
    const target = {
      ArrowLeft: column > 0 ? index - 1 : index,
      ArrowRight: column < 7 ? index + 1 : index,
      ArrowUp: index >= 8 ? index - 8 : index,
      ArrowDown: index < 56 ? index + 8 : index,
      Home: index - column,
      End: index - column + 7,
    }[key];
    const role = charToRole(key);
    if (target !== undefined) this.point(this.turned(target));
    else if (key === 'Enter' || key === ' ') this.hand.touch(makeSquare(this.cursor));
    else if (key === 'Escape') this.hand.letGo();
    else if (role) this.seek(event.shiftKey ? opposite(this.side) : this.side, role);
    else return;
    event.preventDefault();
  }

  private seek(color: Color, role: Role): void {
    const squares = [...(this.board?.pieces(color, role) ?? [])];
    const next = squares.find(square => square > this.cursor) ?? squares[0];
    if (next === undefined) announce(say('no_such_piece', { piece: describePiece({ color, role }) }));
    else this.point(next);
  }
}
