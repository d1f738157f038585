import { showTile } from '../../lobby/tiles';
import { find, findAll } from '../../site/dom';
import { recall, remember } from '../../site/memory';
import type { ClockMode } from '../core/messages';
import type { Desk } from './desk';
import type { Seeks } from './seeks';

const STORAGE_KEY = 'backgammon.rated';

export const wantsRated = () => find<HTMLInputElement>('[name=mode][value=rated]').checked;

/** The grid of common formats: a click seeks, and another cancels. */
export function offerQuickPairing(seeks: Seeks, desk: Desk): void {
  const tiles = findAll('[data-length]');
  const show = () => {
    for (const tile of tiles) {
      // A label names beavers and auto-doubles too, which no tile has.
      const fits = (seek: { label: string; clock: ClockMode }) => seek.label === tile.dataset.label && seek.clock === tile.dataset.clock;
      const seeking = seeks.own.some(seek => fits(seek) && !seek.invite);
      const waiting = seeks.others.find(seek => fits(seek) && seek.rated === wantsRated());
      showTile(tile, seeking, waiting?.name, tile.dataset.note);
    }
  };

  for (const tile of tiles) {
    tile.addEventListener('click', () => {
      if (tile.getAttribute('aria-pressed') === 'true') return desk.cancel();
      const format = { matchLength: Number(tile.dataset.length), clock: tile.dataset.clock as ClockMode };
      desk.ask({ seek: { ...format, rated: wantsRated(), beavers: false, autoDoubleCap: 0 } });
    });
  }
  if (recall('localStorage', STORAGE_KEY) === false) find<HTMLInputElement>('[name=mode][value=unrated]').checked = true;
  find('.switch').addEventListener('change', () => {
    remember('localStorage', STORAGE_KEY, wantsRated());
    show();
  });
  seeks.onChange(show);
}
