import { draw } from '../backgammon/table/svg';
import { find } from '../site/dom';
import type { Remark } from './report';

/** The first seat's chances, line by line. A slider lies over it, for every way of pointing. */
export class Graph {
  private readonly slider = find<HTMLInputElement>('.graph input');
  private readonly cursor: SVGPathElement;

  constructor(
    remarks: Map<number, Remark<unknown>>,
    last: number,
    goTo: (line: number) => void,
  ) {
    const svg = find('.graph svg');
    svg.setAttribute('viewBox', `0 0 ${last} 1`);
    const points = [...remarks].map(([line, { chance }]) => `${line} ${1 - chance}`);
    const start = 1 - (remarks.values().next().value?.chance ?? 0.5);
    const end = Math.max(0, ...remarks.keys());
    draw(svg, 'path', { class: 'behind', d: `M0 0H${end}V1H0z` });
    draw(svg, 'path', { class: 'ahead', d: `M0 1V${start}L${points.join(' ')}V1z` });
    draw(svg, 'path', { class: 'level', d: `M0 0.5H${last}` });
    this.cursor = draw(svg, 'path', { class: 'cursor' });
    for (const [line, { grade, chance }] of remarks) {
      // A stroke of no length is a dot, which the stretching of the drawing leaves round.
      if (grade) draw(svg, 'path', { class: 'dot', 'data-grade': grade, d: `M${line} ${1 - chance}h0` });
    }
    this.slider.max = String(last);
    this.slider.addEventListener('input', () => goTo(this.slider.valueAsNumber));
  }

  mark(line: number, words: string): void {
    this.cursor.setAttribute('d', `M${line} 0V1`);
    this.slider.value = String(line);
    this.slider.setAttribute('aria-valuetext', words);
  }
}
