// Every page: notices can be dismissed, times are the visitor's own, and the menus close as menus should.

import { letNoticesBeDismissed } from '../site/notices';
import { showLocalTimes, tellZone } from '../site/times';

letNoticesBeDismissed();
showLocalTimes();
tellZone();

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
