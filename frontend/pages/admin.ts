// For the admin's pages, which have none of site.ts.

import { findAll } from '../site/dom';
import { tellZone } from '../site/times';

tellZone();

// On a phone, admin-lists.css shows a row as a card, in which each value needs its column's name.
for (const table of findAll('#result_list, table.cards')) {
  const headings = findAll('thead th', table).map(cell => (cell.querySelector('.text') ?? cell).textContent?.trim());
  for (const cell of findAll<HTMLTableCellElement>('tbody td:not(.action-checkbox)', table)) {
    if (/^-?$/.test(cell.textContent?.trim() ?? '') && !cell.children.length) cell.classList.add('blank');
    else cell.dataset.label = headings[cell.cellIndex];
  }
}
