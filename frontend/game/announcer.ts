import { create, find } from '../site/dom';

const KEPT = 8;

/** Tells a screen reader. Appended, so that a mating move and its result are both read out. */
export function announce(text: string): void {
  const region = find('#announcements');
  region.append(create('p', '', text));
  if (region.children.length > KEPT) region.firstElementChild?.remove();
}

/** Two live regions would talk over each other, so the site's notices go through ours. */
export function announceNotices(): void {
  const notices = find('#presence .toasts');
  const reconnecting = find('#reconnecting');
  const wayBack = find('#return');
  const fromModerators = find('#notices');
  fromModerators.removeAttribute('role');
  wayBack.removeAttribute('aria-live');
  notices.removeAttribute('role');
  notices.removeAttribute('aria-atomic');
  const arrivals = new MutationObserver(changes => {
    for (const { addedNodes } of changes) addedNodes.forEach(notice => announce(notice.firstChild?.textContent ?? ''));
  });
  for (const list of [find('#toasts'), find('.arrivals', fromModerators)]) arrivals.observe(list, { childList: true });
  new MutationObserver(() => {
    if (!reconnecting.hidden) announce(reconnecting.textContent ?? '');
  }).observe(reconnecting, { attributeFilter: ['hidden'] });
  new MutationObserver(() => {
    if (wayBack.matches('.due')) announce(wayBack.textContent ?? '');
  }).observe(wayBack, { attributeFilter: ['class'] });
}
