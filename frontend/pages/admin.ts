// For the admin's pages, which have none of site.ts.

import { findAll } from '../site/dom';
import { tellZone } from '../site/times';

tellZone();

// On a phone, admin-lists.css shows a row as a card, in which each value needs its column's name.
const headings = findAll('#result_list thead .text').map(heading => heading.textContent?.trim());
for (const cell of findAll<HTMLTableCellElement>('#result_list tbody td:not(.action-checkbox)')) {
  if (/^-?$/.test(cell.textContent?.trim() ?? '') && !cell.children.length) cell.classList.add('blank');
  else cell.dataset.label = headings[cell.cellIndex];
}
