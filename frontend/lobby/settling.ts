import { allow, findAll } from '../site/dom';

/** Long enough to notice that a row has moved. */
const SETTLE_MS = 700;

const timers = new WeakMap<HTMLElement, number>();

/** One click on another's seek starts a game, and it may have been meant for the row that was there before `update`. */
export function holdMovedButtons(section: HTMLElement, update: () => void): void {
  const places = () => new Map(findAll('.others button', section).map(each => [each, each.getBoundingClientRect().top]));
  const before = places();
  update();
  for (const [button, top] of places()) {
    if (before.get(button) === top) continue;
    allow(button, false);
    clearTimeout(timers.get(button));
    timers.set(button, setTimeout(() => allow(button, true), SETTLE_MS));
  }
}
