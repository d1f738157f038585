// Keeps a player present on every page, even one that is older than their game. The game's page
// leaves its id in the browser's storage, and a page that finds another id there asks the server.

import { wayBack } from '../lobby/way-back';
import { find } from './dom';
import { recall, remember } from './memory';

const OWN_GAME = 'own-game';

/**
 * What pages/keep-game.ts and pages/keep-match.ts export. Only a player's page loads one.
 * `arrived` says that the player has just come to this page, and so may have left the game's.
 */
export type Keep = (seat: HTMLElement, arrived: boolean) => void;

/** From templates/parts/way_back.html. */
const ownSeat = (root: ParentNode = document) => find('#own-seat', root);
const rememberedGame = () => recall<string>('localStorage', OWN_GAME);

/** Call once the page's own script has run. */
export function keepOwnSeat(): void {
  const { game } = ownSeat().dataset;
  if (game && !rememberedGame()) remember('localStorage', OWN_GAME, game);
  void keep(true);
  void catchUp(true);
  addEventListener('pageshow', event => event.persisted && catchUp(true));
  addEventListener('storage', event => event.key === OWN_GAME && catchUp(false));
  // A tab that was frozen has heard nothing.
  document.addEventListener('visibilitychange', () => document.hidden || catchUp(false));
}

async function keep(arrived: boolean): Promise<void> {
  const seat = ownSeat();
  // Someone who has been kicked must not be brought back.
  if (!seat.dataset.keeper || document.body.dataset.link === 'stopped') return;
  const keeper: { keep: Keep } = await import(seat.dataset.keeper);
  keeper.keep(seat, arrived);
}

async function catchUp(arrived: boolean): Promise<void> {
  const heardOf = rememberedGame();
  if (!heardOf || heardOf === ownSeat().dataset.game) return;
  const fresh = await fetchWayBack().catch(() => null);
  if (!fresh) return;
  // An answer that a later game has overtaken would hide that game.
  if (rememberedGame() !== heardOf) return catchUp(arrived);
  const { game } = ownSeat(fresh).dataset;
  remember('localStorage', OWN_GAME, game);
  if (game === ownSeat().dataset.game) return;
  ownSeat().replaceWith(ownSeat(fresh));
  // The link itself stays, since the page's own script may be holding it.
  const { href, hidden } = wayBack(fresh);
  Object.assign(wayBack(), { href, hidden });
  find('.where', wayBack()).replaceWith(find('.where', fresh));
  await keep(arrived);
}

async function fetchWayBack(): Promise<Document | null> {
  const response = await fetch(ownSeat().dataset.source ?? '', { redirect: 'error' });
  return response.ok ? new DOMParser().parseFromString(await response.text(), 'text/html') : null;
}
