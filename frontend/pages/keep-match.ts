// Keeps a backgammon player present on any page but the match's own. A login takes the match from
// every other tab, so this page logs in only when the seat is empty, and never insists.

import { decider } from '../backgammon/core/match';
import { Session } from '../backgammon/core/session';
import { playerOf } from '../backgammon/player';
import type { News } from '../backgammon/table/watching';
import { showTurn, wayBack } from '../lobby/way-back';
import { find } from '../site/dom';
import type { Keep } from '../site/own-seat';

const POLL_MS = 1500;
/** Unless the player has just left it, an empty seat may be that of a tab that is reloading or reconnecting, which takes less than this. */
const PATIENCE_MS = 8000;

export const keep: Keep = async (seat, justArrived) => {
  const form = find<HTMLFormElement>('form', seat);
  let takenAt = performance.now();
  // Someone who has been kicked must not be brought back.
  while (document.body.dataset.link !== 'stopped') {
    const news = document.hidden ? null : await fetchNews(form).catch(() => null);
    // The page has moved on to the player's next game.
    if (!seat.isConnected) return;
    if (news?.ending) return void (wayBack().hidden = true);
    const now = performance.now();
    if (!news?.away[Number(form.dataset.seat)]) {
      takenAt = now;
    } else if (justArrived() || now - takenAt > PATIENCE_MS) {
      if (!(await sit(form))) return;
      takenAt = performance.now();
    }
    await new Promise(resolve => setTimeout(resolve, POLL_MS));
  }
};

async function fetchNews(form: HTMLFormElement): Promise<News> {
  const response = await fetch(`${form.dataset.news}?after=${Number.MAX_SAFE_INTEGER}`, { redirect: 'error' });
  return response.json();
}

/** Holds the seat until something else has it, the link drops or the match ends. False if it must not be taken again. */
function sit(form: HTMLFormElement): Promise<boolean> {
  const session = new Session(playerOf(form));
  for (const type of ['seated', 'event'] as const) {
    session.on(type, () => showTurn(!!session.seat && decider(session.seat.match) === session.seat.number));
  }
  session.open();
  return new Promise(resolve => {
    const leave = (mayReturn: boolean) => () => {
      session.standAside();
      showTurn(false);
      resolve(mayReturn);
    };
    for (const type of ['superseded', 'lost', 'record', 'aborted', 'unseated'] as const) session.on(type, leave(true));
    for (const type of ['stopped', 'signInEnded', 'storageRefused'] as const) session.on(type, leave(false));
    addEventListener('pagehide', leave(true), { once: true });
  });
}
