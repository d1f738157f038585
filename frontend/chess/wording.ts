import type { Piece } from 'chessops/types';
import { makeSquare, opposite } from 'chessops/util';
import { both, say } from '../site/phrases';
import type { Ending } from '../socket/packets';
import type { Game } from './game';
import { numbered, type Ply } from './line';

export function describeTurn(game: Game): string {
  if (!game.color) return say(`${game.turn}_to_move`);
  return say(game.mayMove ? 'your_turn' : 'their_turn');
}

export function describeResult(game: Game, { result, reason, repeatedPlies }: Ending) {
  const winner = result === '1-0' ? 'white' : result === '0-1' ? 'black' : null;
  const score = result.replaceAll('1/2', '½').replace('-', '–');
  let headline = say(result === '*' ? 'no_result' : 'draw');
  let cause = say(`reason_${reason}`);
  if (winner) {
    headline = winner === game.color ? say('you_won') : say('name_won', { name: game.names[winner] });
    if (['resignation', 'timeout', 'abandoned'].includes(reason)) {
      cause = say(`${opposite(winner)}_${reason}`);
    }
  }
  if (repeatedPlies.length) {
    const moves = repeatedPlies.map(ply => game.line.at(ply)).map(ply => (ply ? numbered(ply) : say('the_start')));
    cause = say('repeated_after', { moves: both(moves) });
  }
  return { headline, detail: result === '*' ? cause : `${score} · ${cause}` };
}

export function describePiece({ color, role }: Piece): string {
  return say(`${color}_${role}`);
}

/** In words, since a screen reader makes little of "Nxf7+". */
export function describeMove({ san, move, color, piece, captured, after }: Ply): string {
  const squares = { piece: describePiece(piece), from: makeSquare(move.from), to: makeSquare(move.to) };
  const parts = [captured ? say('takes', { ...squares, captured: describePiece(captured) }) : say('goes', squares)];
  if (san.startsWith('O-O')) parts[0] = say(`${color}_castles_${san.startsWith('O-O-O') ? 'long' : 'short'}`);
  if (move.promotion) parts.push(say('promotes', { piece: describePiece({ color, role: move.promotion }) }));
  if (after.isCheck()) parts.push(say(after.isCheckmate() ? 'reason_checkmate' : 'check'));
  return parts.join('. ');
}
