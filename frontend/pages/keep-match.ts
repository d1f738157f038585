// Keeps a backgammon player present on any page but the match's own. A login takes the match from
// every other tab, so this page logs in only when the seat is empty, and never insists.

import { decider } from '../backgammon/core/match';
import { Session } from '../backgammon/core/session';
import { playerOf } from '../backgammon/player';
import type { News } from '../backgammon/table/watching';
import { showTurn, wayBack } from '../lobby/way-back';
import { find } from '../site/dom';

const POLL_MS = 1500;
/** So soon after this page opened, an empty seat is the one that the player left for it. */
const JUST_LEFT_MS = 4000;
/** Later, it may be a tab that is reloading or reconnecting, which takes less than this. */
const PATIENCE_MS = 8000;

const form = find<HTMLFormElement>('#kept-seat');
const openedAt = performance.now();
let over = false;

/** Throws if the server cannot be reached. */
async function seatIsEmpty(): Promise<boolean> {
  const response = await fetch(`${form.dataset.news}?after=${Number.MAX_SAFE_INTEGER}`, { redirect: 'error' });
  const { away, ending }: News = await response.json();
  if (ending) over = wayBack().hidden = true;
  return !ending && !!away[Number(form.dataset.seat)];
}

/** Holds the seat until something else has it, the link drops or the match ends. */
function sit(): Promise<void> {
  const session = new Session(playerOf(form));
  for (const type of ['seated', 'event'] as const) {
    session.on(type, () => showTurn(!!session.seat && decider(session.seat.match) === session.seat.number));
  }
  for (const type of ['stopped', 'signInEnded', 'storageRefused'] as const) session.on(type, () => (over = true));
  session.open();
  return new Promise(resolve => {
    const leave = () => {
      session.standAside();
      showTurn(false);
      resolve();
    };
    for (const type of ['superseded', 'lost', 'record', 'aborted', 'unseated', 'stopped', 'signInEnded'] as const) session.on(type, leave);
    addEventListener('pagehide', leave, { once: true });
  });
}

let takenAt = openedAt;
// Someone who has been kicked must not be brought back.
while (!over && document.body.dataset.link !== 'stopped') {
  const empty = !document.hidden && (await seatIsEmpty().catch(() => false));
  const now = performance.now();
  if (!empty) {
    takenAt = now;
  } else if (now - openedAt < JUST_LEFT_MS || now - takenAt > PATIENCE_MS) {
    await sit();
    takenAt = performance.now();
  }
  await new Promise(resolve => setTimeout(resolve, POLL_MS));
}
