import { findAll, setText } from './dom';

/** For chesssite/middleware.py, so that later pages are written in the visitor's zone. */
export function tellZone(): void {
  document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;
}

/** For times that must be right on a first visit too, and in tables that are drawn once for everyone. */
export function showLocalTimes(): void {
  for (const time of findAll<HTMLTimeElement>('time[data-local]')) {
    setText(time, new Date(time.dateTime).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }));
  }
}
