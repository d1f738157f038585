import { OFF, type Pos, type SeatNo } from '../core/board';
import { type Layout, RADIUS, SLAB, type Spot } from './layout';
import { draw, put } from './svg';
import { COLORS } from './wording';

export const SLIDE_MS = 260;

/** One side's fifteen checkers. Each is one element for good, so that any change is seen as movement. */
export class Checkers {
  /** By index, from the bottom of each pile. */
  private readonly piles: SVGGElement[][] = Array.from({ length: OFF + 1 }, () => []);

  constructor(
    private readonly layer: SVGElement,
    private readonly seat: SeatNo,
  ) {
    for (let count = 0; count < 15; count++) {
      const checker = draw(layer, 'g', { class: `checker ${COLORS[seat]}` });
      const disc = draw(checker, 'g', { class: 'disc' });
      draw(disc, 'circle', { class: 'shade', r: RADIUS, cx: 2, cy: 5 });
      draw(disc, 'circle', { class: 'rim', r: RADIUS - 1 });
      draw(disc, 'circle', { class: 'dish', r: RADIUS - 15 });
      draw(disc, 'circle', { fill: 'url(#gloss)', r: RADIUS - 2 });
      draw(disc, 'circle', { class: 'dot', r: 11 });
      draw(disc, 'circle', { class: 'halo', r: RADIUS - 2 });
      draw(disc, 'text');
      draw(checker, 'rect', { class: 'slab', x: -RADIUS + 2, y: -SLAB / 2, width: 2 * RADIUS - 4, height: SLAB, rx: 8 });
      this.piles[OFF]?.push(checker);
    }
  }

  top(index: number): SVGGElement | undefined {
    return this.piles[index]?.at(-1);
  }

  /** `arrived` has an index for each checker that the last move brought there. */
  show(pos: Pos, layout: Layout, near: boolean, arrived: number[], slides: boolean): void {
    const side = pos[this.seat];
    const loose = this.piles.flatMap((pile, index) => pile.splice(side[index] ?? 0));
    this.piles.forEach((pile, index) => {
      pile.push(...loose.splice(0, (side[index] ?? 0) - pile.length));
      const fresh = arrived.filter(each => each === index).length;
      pile.forEach((checker, level) => {
        const numbered = level === pile.length - 1 && layout.crowded(index, pile.length);
        // Raised, to pass over the others and to land on top of its pile.
        if (checker.dataset.at !== String(index)) this.layer.append(checker);
        checker.dataset.at = String(index);
        checker.classList.toggle('arrived', level >= pile.length - fresh && !numbered);
        checker.classList.remove('movable', 'chosen');
        const label = checker.querySelector('text');
        if (label) label.textContent = numbered ? String(pile.length) : '';
        if (!checker.matches('.held')) put(checker, layout.spot(near, index, level, pile.length), slides ? SLIDE_MS : 0);
      });
    });
  }

  hold(index: number, spot: Spot): void {
    const checker = this.top(index);
    if (!checker) return;
    if (!checker.matches('.held')) this.layer.append(checker);
    checker.classList.add('held');
    put(checker, spot);
  }

  letGo(): void {
    this.layer.querySelector('.held')?.classList.remove('held');
  }
}
