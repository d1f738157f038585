import type { Board } from 'chessops/board';
import { COLORS, type Role } from 'chessops/types';
import { opposite } from 'chessops/util';
import { create, find } from '../site/dom';
import { say } from '../site/phrases';
import { describePiece } from './wording';

const VALUES: [Role, number][] = [['queen', 9], ['rook', 5], ['bishop', 3], ['knight', 3], ['pawn', 1]];

/** Under each name, the pieces that player has more of, and the lead in pawns. */
export function showMaterial(board: Board): void {
  for (const color of COLORS) {
    const surplus = (role: Role) => board.pieces(color, role).size() - board.pieces(opposite(color), role).size();
    const roles = VALUES.flatMap(([role]) => Array<Role>(Math.max(0, surplus(role))).fill(role));
    const lead = VALUES.reduce((sum, [role, value]) => sum + value * surplus(role), 0);
    const score = lead > 0 ? `+${lead}` : '';
    const pieces = [...roles.map(role => describePiece({ color, role })), score].filter(Boolean).join(', ');

    const element = find(`.player.${color} .material`);
    element.hidden = !roles.length;
    element.setAttribute('aria-label', say('extra_material', { pieces }));
    const drawn = roles.map(role => Object.assign(document.createElement('piece'), { className: `black ${role}` }));
    element.replaceChildren(...drawn, create('span', '', score));
  }
}
