import { MoveList } from '../game/move-list';
import { create } from '../site/dom';
import type { Playable } from './game';
import { numbered, type Ply } from './line';

/** The game's moves, two to a row. */
export class ScoreSheet {
  readonly moves: MoveList;

  constructor(
    private readonly game: Playable,
    goTo: (ply: number) => void,
  ) {
    this.moves = new MoveList(goTo);
  }

  show(ply: number): void {
    const { line, ending } = this.game;
    const { buttons } = this.moves;
    // Only appended to where possible, so that focus and the scroll position stay.
    if (buttons.some((button, index) => button.value !== line.plies[index]?.uci)) this.moves.clear();
    line.plies.slice(buttons.length).forEach(played => this.append(played));
    buttons.forEach((button, index) => button.classList.toggle('repeated', !!ending?.repeatedPlies.includes(index + 1)));
    this.moves.mark(ply);
  }

  private append(played: Ply): void {
    const { list } = this.moves;
    if (played.color === 'white' || !list.lastElementChild) {
      list.appendChild(create('li')).append(create('span', '', String(played.moveNumber)));
    }
    const button = create('button', played.color, played.san);
    button.value = played.uci;
    button.setAttribute('aria-label', numbered(played));
    this.moves.add(button);
  }
}
