import { COLORS, type Color } from 'chessops/types';
import { find, setText } from '../site/dom';
import { clockFace, countdown } from '../site/duration';
import { say } from '../site/phrases';
import type { Absence, Game } from './game';

const LOW_MS = 10_000;
/** Going from one page to another is a brief absence, and not worth showing. */
const UNNOTICED_ABSENCE_MS = 2000;

export function noticedAbsence(game: Game, color: Color): Absence | undefined {
  const absence = color === game.color ? undefined : game.absences[color];
  return absence && performance.now() - absence.since >= UNNOTICED_ABSENCE_MS ? absence : undefined;
}

/** Both players' strips: who is to move, who is away, and the clocks. */
export function showPlayers(game: Game): void {
  for (const color of COLORS) {
    const strip = find(`.player.${color}`);
    const toMove = !game.ending && game.turn === color;
    strip.classList.toggle('to-move', toMove);
    find('.away', strip).hidden = !noticedAbsence(game, color);
    showClock(find('.clock', strip), game.time.remainingMs(color), game.time.running === color);
    // With no clock, the limit for a move is already on the clock's face.
    const limitMs = toMove && game.state.clock ? game.time.moveLimitMs : null;
    showLimit(find('.limit', strip), limitMs, game.line.length < 2 ? 'first_move_in' : 'move_in');
  }
}

function showClock(clock: HTMLElement, remainingMs: number | null, running: boolean): void {
  clock.hidden = remainingMs === null;
  if (remainingMs === null) return;
  const low = remainingMs < LOW_MS;
  const tenths = low ? `.${Math.floor(remainingMs / 100) % 10}` : '';
  setText(clock, clockFace(Math.floor(remainingMs / 1000)) + tenths);
  clock.classList.toggle('running', running);
  clock.classList.toggle('low', low);
}

function showLimit(limit: HTMLElement, remainingMs: number | null, phrase: string): void {
  setText(limit, remainingMs === null ? '' : say(phrase, { time: countdown(remainingMs) }));
  limit.classList.toggle('low', remainingMs !== null && remainingMs < LOW_MS);
}
