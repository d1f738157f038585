// The strips that carry a player's name, rating and clock.

import { find, setText } from '../site/dom';
import { clockFace } from '../site/duration';

export const LAST_SECONDS_MS = 10_000;
/** Going from one page to another is a brief absence, and not worth showing. */
export const UNNOTICED_ABSENCE_MS = 2000;

export function showClock(clock: HTMLElement, remainingMs: number | null, running: boolean, lowMs: number): void {
  clock.hidden = remainingMs === null;
  if (remainingMs === null) return;
  const tenths = remainingMs < LAST_SECONDS_MS ? `.${Math.floor(remainingMs / 100) % 10}` : '';
  setText(clock, clockFace(Math.floor(remainingMs / 1000)) + tenths);
  clock.classList.toggle('running', running);
  clock.classList.toggle('low', remainingMs < lowMs);
}

export function showRatingChange(strip: HTMLElement, points: number): void {
  const change = find('.change', strip);
  setText(change, `${points > 0 ? '+' : points < 0 ? '−' : '±'}${Math.abs(points)}`);
  change.classList.toggle('gain', points > 0);
  change.classList.toggle('loss', points < 0);
}
