import { find, setText } from '../site/dom';
import { say } from '../site/phrases';

/** A tile of either game's quick pairing. `waiting` names someone with whom a click would pair. */
export function showTile(tile: HTMLElement, seeking: boolean, waiting: string | undefined, usualNote = ''): void {
  tile.setAttribute('aria-pressed', String(seeking));
  tile.classList.toggle('awaited', waiting !== undefined && !seeking);
  const note = waiting === undefined ? usualNote : say('name_waits', { name: waiting });
  setText(find('small', tile), seeking ? say('seeking') : note);
}
