// Every page: notices can be dismissed, times are the visitor's own, and the account menu closes as a menu should.

import { letNoticesBeDismissed } from '../site/notices';
import { showLocalTimes } from '../site/times';

letNoticesBeDismissed();
showLocalTimes();

const menu = document.querySelector<HTMLDetailsElement>('details.menu');
if (menu) {
  document.addEventListener('pointerdown', event => {
    if (!event.composedPath().includes(menu)) menu.open = false;
  });
  menu.addEventListener('keydown', event => {
    if (event.key !== 'Escape') return;
    menu.open = false;
    menu.querySelector('summary')?.focus();
  });
}
