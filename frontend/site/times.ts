import { findAll, setText } from './dom';

/** The server writes times in its own zone, which is seldom the club's. */
export function showLocalTimes(): void {
  for (const time of findAll<HTMLTimeElement>('time[data-local]')) {
    setText(time, new Date(time.dateTime).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }));
  }
}
