import type { Board } from 'chessops/board';
import type { Color, Role, Square, SquareName } from 'chessops/types';
import { charToRole, makeSquare, opposite } from 'chessops/util';
import { announce } from '../game/announcer';
import { Grid } from '../game/grid';
import { find } from '../site/dom';
import { say } from '../site/phrases';
import { describePiece } from './wording';

interface Hand {
  /** Picks up the piece on this square, or puts the one in hand there. */
  touch(square: SquareName): void;
  letGo(): void;
}

/** The board's squares, for a keyboard or a screen reader. */
export class Squares {
  private readonly grid = new Grid(find('.squares'), 8, 8, {
    touch: index => this.hand.touch(makeSquare(this.turned(index))),
    pressed: event => this.pressed(event),
  });
  private board: Board | undefined;
  private orientation: Color = 'white';

  constructor(
    private readonly side: Color,
    private readonly hand: Hand,
  ) {
    this.grid.point(this.turned(side === 'white' ? 12 : 52)); // the king's pawn
  }

  show(board: Board, orientation: Color): void {
    const { cursor } = this;
    this.board = board;
    this.orientation = orientation;
    this.grid.label(index => {
      const square = this.turned(index);
      const piece = board.get(square);
      return piece ? `${makeSquare(square)}, ${describePiece(piece)}` : makeSquare(square);
    });
    this.grid.point(this.turned(cursor));
  }

  private get cursor(): Square {
    return this.turned(this.grid.cursor);
  }

  /** A square's place among the cells, and equally a cell's square. */
  private turned(index: number): number {
    return index ^ (this.orientation === 'white' ? 56 : 7);
  }

  private pressed({ key, shiftKey }: KeyboardEvent): boolean {
    const role = charToRole(key);
    if (key === ' ') this.hand.touch(makeSquare(this.cursor));
    else if (key === 'Escape') this.hand.letGo();
    else if (role) this.seek(shiftKey ? opposite(this.side) : this.side, role);
    else return false;
    return true;
  }

  private seek(color: Color, role: Role): void {
    const squares = [...(this.board?.pieces(color, role) ?? [])];
    const next = squares.find(square => square > this.cursor) ?? squares[0];
    if (next === undefined) announce(say('no_such_piece', { piece: describePiece({ color, role }) }));
    else this.grid.point(this.turned(next));
  }
}
