import { find, findAll, setText } from '../site/dom';
import type { Feed } from './feed';

const SHOWN_MS = 8000;

/** Shows as many of each list's rows as fit, and turns to the next ones by itself. */
export function turnPages(feed: Feed): void {
  let turn = 0;
  const show = () => {
    for (const list of findAll('[data-paged]')) showPage(list, turn);
  };
  feed.follow(show);
  addEventListener('resize', show);
  setInterval(() => {
    turn++;
    show();
  }, SHOWN_MS);
}

function showPage(list: HTMLElement, turn: number): void {
  const rows = findAll('tbody tr', list);
  const first = rows[0];
  if (!first) return;
  for (const row of rows) row.hidden = row !== first;
  const { top, height } = first.getBoundingClientRect();
  const fitting = Math.max(1, Math.floor((list.getBoundingClientRect().bottom - top) / height));
  const pages = Math.ceil(rows.length / fitting);
  const page = turn % pages;
  rows.forEach((row, index) => (row.hidden = Math.floor(index / fitting) !== page));
  setText(find('.page', list), pages > 1 ? `${page + 1} / ${pages}` : '');
}
