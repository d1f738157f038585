// Every page: notices can be dismissed, times are the visitor's own, a player stays present, and the menus close as menus should.

import { letNoticesBeDismissed } from '../site/notices';
import { keepOwnSeat } from '../site/own-seat';
import { showLocalTimes, tellZone } from '../site/times';

letNoticesBeDismissed();
showLocalTimes();
tellZone();
addEventListener('DOMContentLoaded', keepOwnSeat);

for (const menu of document.querySelectorAll<HTMLDetailsElement>('.masthead details')) {
  document.addEventListener('pointerdown', event => {
    if (!event.composedPath().includes(menu)) menu.open = false;
  });
  menu.addEventListener('keydown', event => {
    if (event.key !== 'Escape') return;
    menu.open = false;
    menu.querySelector('summary')?.focus();
  });
}
