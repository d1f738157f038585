import { type Chess, castlingSide } from 'chessops/chess';
import { makeSan } from 'chessops/san';
import type { NormalMove, Role } from 'chessops/types';
import { charToRole, makeSquare, makeUci, parseSquare, squareFile } from 'chessops/util';

export type Reading = { uci: string } | { fault: 'unreadable' | 'illegal' | 'ambiguous' | 'unpromoted'; choices?: string[] };

/** Reads SAN or UCI as people type it: in either case, with or without its punctuation. */
export function readMove(position: Chess, typed: string): Reading {
  const bare = typed.replace(/[\sx:=+#!?-]/gi, '');
  const text = bare.toLowerCase();
  if (/^[o0]{2,3}$/.test(text)) {
    const side = text.length === 2 ? 'h' : 'a';
    const move = legalMoves(position).find(each => castlingSide(position, each) === side);
    return move ? { uci: makeUci(move) } : { fault: 'illegal' };
  }

  const match = /^([pnbrqk]?[a-h]?[1-8]?)([a-h][1-8])([nbrq]?)$/.exec(text);
  if (!match) return { fault: 'unreadable' };
  const [, origin = '', target = '', letter = ''] = match;
  const to = parseSquare(target)!;
  const moves = candidates(position, origin, to, bare);
  const [move] = moves;
  if (!move) return { fault: 'illegal' };

  const promotes = position.board.pawn.has(move.from) && /[18]/.test(target);
  const promotion = charToRole(letter);
  if (moves.length > 1) return { fault: 'ambiguous', choices: moves.map(each => makeSan(position, each)) };
  if (promotes === !!promotion) return { uci: makeUci({ ...move, promotion }) };
  return { fault: promotes ? 'unpromoted' : 'illegal' };
}

/** `origin` is what came before the target square. A "b" there may be a bishop or a file. */
function candidates(position: Chess, origin: string, to: number, typed: string): NormalMove[] {
  const arriving = legalMoves(position).filter(move => move.to === to && !castlingSide(position, move));
  const by = (role: Role, hint: string) =>
    arriving.filter(({ from }) => position.board[role].has(from) && makeSquare(from).includes(hint));

  const role = charToRole(origin.charAt(0));
  const ofPiece = role ? by(role, origin.slice(1)) : [];
  let ofSquare: NormalMove[] = [];
  const from = parseSquare(origin);
  // Not from `arriving`, since a king may castle to its new square or onto its rook.
  if (from !== undefined) ofSquare = mayGo(position, { from, to }) ? [{ from, to }] : [];
  // A pawn's file is named when it captures, and only then.
  else ofSquare = by('pawn', origin).filter(move => (squareFile(move.from) !== squareFile(to)) === (origin !== ''));

  if (!origin.startsWith('b')) return role ? ofPiece : ofSquare;
  if (typed === typed.toUpperCase()) return [...ofSquare, ...ofPiece];
  if (typed.startsWith('B')) return ofPiece;
  return ofSquare.length || from !== undefined ? ofSquare : ofPiece;
}

function mayGo(position: Chess, move: NormalMove): boolean {
  return position.isLegal(move) || position.isLegal({ ...move, promotion: 'queen' });
}

function legalMoves(position: Chess): NormalMove[] {
  return [...position.allDests()].flatMap(([from, targets]) => Array.from(targets, to => ({ from, to })));
}
