// Keeps a player present on every page, even one that is older than their game. The game's page
// leaves its id in the browser's storage, and a page that finds another id there asks the server.

import { wayBack } from '../lobby/way-back';
import { find } from './dom';
import { recall, remember } from './memory';

const OWN_GAME = 'own-game';
const JUST_ARRIVED_MS = 4000;

/**
 * What pages/keep-game.ts and pages/keep-match.ts export. Only a player's page loads one.
 * `justArrived` says whether the player has just come to this page, and so may have left the game's.
 */
export type Keep = (seat: HTMLElement, justArrived: () => boolean) => void;

/** From templates/parts/way_back.html. */
const ownSeat = (root: ParentNode = document) => find('#own-seat', root);
const rememberedGame = () => recall<string>('localStorage', OWN_GAME);
let arrivedAt = -Infinity;

/** Call once the page's own script has run. */
export function keepOwnSeat(): void {
  const { game } = ownSeat().dataset;
  if (game && !rememberedGame()) remember('localStorage', OWN_GAME, game);
  arrive();
  void keep();
  addEventListener('pageshow', event => event.persisted && arrive());
  addEventListener('storage', event => event.key === OWN_GAME && catchUp());
  // A tab that was frozen has heard nothing.
  document.addEventListener('visibilitychange', () => document.hidden || catchUp());
}

function arrive(): void {
  if (ownSeat().dataset.game || rememberedGame()) arrivedAt = performance.now();
  void catchUp();
}

async function keep(): Promise<void> {
  const seat = ownSeat();
  // Someone who has been kicked must not be brought back.
  if (!seat.dataset.keeper || document.body.dataset.link === 'stopped') return;
  const keeper: { keep: Keep } = await import(seat.dataset.keeper);
  keeper.keep(seat, () => performance.now() - arrivedAt < JUST_ARRIVED_MS);
}

async function catchUp(): Promise<void> {
  const heardOf = rememberedGame();
  if (!heardOf || heardOf === ownSeat().dataset.game) return;
  const fresh = await fetchWayBack().catch(() => null);
  if (!fresh) return;
  // An answer that a later game has overtaken would hide that game.
  if (rememberedGame() !== heardOf) return catchUp();
  const { game } = ownSeat(fresh).dataset;
  remember('localStorage', OWN_GAME, game);
  if (game === ownSeat().dataset.game) return;
  ownSeat().replaceWith(ownSeat(fresh));
  // The link itself stays, since the page's own script may be holding it.
  const { href, hidden } = wayBack(fresh);
  Object.assign(wayBack(), { href, hidden });
  find('.where', wayBack()).replaceWith(find('.where', fresh));
  await keep();
}

async function fetchWayBack(): Promise<Document | null> {
  const response = await fetch(ownSeat().dataset.source ?? '', { redirect: 'error' });
  return response.ok ? new DOMParser().parseFromString(await response.text(), 'text/html') : null;
}
