import { find, findAll, setText } from '../site/dom';
import { say } from '../site/phrases';
import { type Grade, type Report, signed } from './report';

const fixed = (value: number, digits: number) => signed(value, digits).replace('+', '');
const FORMATS: Record<string, (value: number) => string> = {
  accuracy: value => `${fixed(value, 0)}%`,
  error_rate: value => fixed(value, 1),
  lost_in_plays: value => fixed(value, 3),
  lost_with_cube: value => fixed(value, 3),
  luck: value => signed(value, 2),
};

/** Fills in each side's figures, wherever the template has a place for one. */
export function showSummary({ engine, depth, whole, sides }: Report<unknown>): void {
  for (const cell of findAll('[data-figure]')) {
    const { figure = '', seat } = cell.dataset;
    const side = sides[Number(seat)];
    const value = side?.figures[figure] ?? side?.grades[figure as Grade];
    setText(cell, value === undefined ? '–' : (FORMATS[figure] ?? String)(value));
  }
  for (const credit of findAll('.review-engine')) setText(credit, say('review_engine', { engine, depth }));
  find('#review-cut').hidden = whole;
}
