import { Chess, castlingSide, normalizeMove } from 'chessops/chess';
import { parseFen } from 'chessops/fen';
import { makeSanAndPlay } from 'chessops/san';
import { type Color, isNormal, type NormalMove, type Piece } from 'chessops/types';
import { kingCastlesTo, makeUci, opposite, parseUci } from 'chessops/util';

export interface Ply {
  /** Spelled as the server spells it. */
  uci: string;
  move: NormalMove;
  san: string;
  color: Color;
  piece: Piece;
  captured: Piece | undefined;
  moveNumber: number;
  after: Chess;
}

/** A starting position and the moves played from it. Ply 1 is the first move. */
export class Line {
  readonly plies: Ply[] = [];
  private readonly start: Chess;

  constructor(
    fen: string,
    readonly chess960: boolean,
  ) {
    this.start = Chess.fromSetup(parseFen(fen).unwrap()).unwrap();
  }

  get length(): number {
    return this.plies.length;
  }

  get position(): Chess {
    return this.positionAt(this.length);
  }

  /** The first `length` moves as text, by which to tell whether two games went the same way. */
  history(length = this.length): string {
    return this.plies.slice(0, length).map(ply => ply.uci).join(' ');
  }

  at(ply: number): Ply | undefined {
    return this.plies[ply - 1];
  }

  positionAt(ply: number): Chess {
    return this.at(ply)?.after ?? this.start;
  }

  /** Adds the move, if it is legal. */
  play(uci: string): Ply | undefined {
    const ply = this.instead(this.length + 1, uci);
    if (ply) this.plies.push(ply);
    return ply;
  }

  /** The move as it would have been in place of that ply, if it is legal. */
  instead(ply: number, uci: string): Ply | undefined {
    const before = this.positionAt(ply - 1);
    const parsed = parseUci(uci);
    if (!parsed || !isNormal(parsed) || !before.isLegal(parsed)) return undefined;
    const after = before.clone();
    const san = makeSanAndPlay(after, normalizeMove(before, parsed));
    const side = this.chess960 ? undefined : castlingSide(before, parsed);
    const move = side ? { from: parsed.from, to: kingCastlesTo(before.turn, side) } : parsed;
    const { turn: color, fullmoves: moveNumber, board } = before;
    const piece = board.get(move.from)!;
    // Taken en passant, a pawn is not on the square moved to.
    const captured = san.includes('x') ? { color: opposite(color), role: board.getRole(move.to) ?? 'pawn' } : undefined;
    return { uci: makeUci(move), move, san, color, piece, captured, moveNumber, after };
  }

  cutTo(length: number): void {
    this.plies.splice(length);
  }
}

/** Such as "12. Nf3" or "12… Nf6". */
export function numbered({ moveNumber, color, san }: Ply): string {
  return `${moveNumber}${color === 'white' ? '.' : '…'}\u00a0${san}`;
}
