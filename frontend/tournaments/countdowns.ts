import { findAll, setText } from '../site/dom';
import { countdown } from '../site/duration';
import type { Feed } from './feed';

const TICK_MS = 250;
const DAY_MS = 24 * 60 * 60_000;
const days = new Intl.NumberFormat(document.documentElement.lang, { style: 'unit', unit: 'day', unitDisplay: 'long' });

/** Counts from what the server said was left, since a classroom computer's clock may be wrong. */
export function runCountdowns(feed: Feed): void {
  let heardAt = 0;
  const tick = () => {
    for (const face of findAll('[data-remaining-ms]')) {
      const remainingMs = Number(face.dataset.remainingMs) - (Date.now() - heardAt);
      setText(face, remainingMs < 2 * DAY_MS ? countdown(remainingMs) : days.format(Math.floor(remainingMs / DAY_MS)));
    }
  };
  feed.follow(() => {
    heardAt = Date.now(); // which, unlike `performance.now`, goes on while a phone sleeps
    tick();
  });
  setInterval(tick, TICK_MS);
}
