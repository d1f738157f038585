import { create, find, stamp } from '../site/dom';
import { say } from '../site/phrases';
import { whiteStarts } from './games';

const ROLES: Record<string, string> = { p: 'pawn', n: 'knight', b: 'bishop', r: 'rook', q: 'queen', k: 'king' };

/** Puts a small board after `terms`, once, if the game would start from a chosen position. */
export function showDiagram(terms: HTMLElement, fen: string | null, fromWhite: boolean): void {
  if (!fen || terms.nextElementSibling?.matches('.diagram')) return;
  const [placement = ''] = fen.split(' ');
  const letters = [...placement.replaceAll('/', '').replace(/\d/g, count => ' '.repeat(Number(count)))];
  if (!fromWhite) letters.reverse();

  const diagram = stamp('diagram');
  const board = find('.cg-wrap', diagram);
  board.setAttribute('aria-label', say('diagram', { fen }));
  for (const letter of letters) {
    const role = ROLES[letter.toLowerCase()];
    const className = `${letter in ROLES ? 'black' : 'white'} ${role}`;
    board.append(role ? Object.assign(document.createElement('piece'), { className }) : create('span'));
  }
  find('small', diagram).textContent = say(whiteStarts(fen) ? 'white_starts' : 'black_starts');
  terms.after(diagram);
}
