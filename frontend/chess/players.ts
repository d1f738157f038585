import { COLORS, type Color } from 'chessops/types';
import { LAST_SECONDS_MS, showClock, showRatingChange, UNNOTICED_ABSENCE_MS } from '../game/strips';
import { find, setText } from '../site/dom';
import { clockFace, countdown } from '../site/duration';
import { say } from '../site/phrases';
import type { Absence, Game } from './game';

export function noticedAbsence(game: Game, color: Color): Absence | undefined {
  const absence = color === game.color ? undefined : game.absences[color];
  return absence && performance.now() - absence.since >= UNNOTICED_ABSENCE_MS ? absence : undefined;
}

/** Both players' strips: who is to move, who is away, and the clocks. */
export function showPlayers(game: Game, shownPly: number): void {
  for (const color of COLORS) {
    const strip = find(`.player.${color}`);
    const toMove = !game.ending && game.turn === color;
    strip.classList.toggle('to-move', toMove);
    find('.away', strip).hidden = !noticedAbsence(game, color);
    showClock(find('.clock', strip), game.remainingMs(color, shownPly), game.time.running === color, game.lowMs);
    // With no clock, the limit for a move is already on the clock's face.
    const limitMs = toMove && game.state.clock ? game.time.moveLimitMs : null;
    showLimit(find('.limit', strip), limitMs, game.line.length < 2 ? 'first_move_in' : 'move_in');
  }
}

/** Adds what the game did to each rating. Returns it in words. */
export function showRatingChanges({ ending, names }: Game): string[] {
  return COLORS.flatMap(color => {
    const rating = ending?.ratings?.[color];
    if (!rating) return [];
    showRatingChange(find(`.player.${color}`), rating.after - rating.before);
    return say('rating_changed', { name: names[color], ...rating });
  });
}

export function describeClocks(game: Game, shownPly: number): string {
  if (game.time.remainingMs('white') === null) return say('untimed');
  const face = (color: Color) => clockFace(Math.floor((game.remainingMs(color, shownPly) ?? 0) / 1000));
  return say('clocks', { white: face('white'), black: face('black') });
}

function showLimit(limit: HTMLElement, remainingMs: number | null, phrase: string): void {
  setText(limit, remainingMs === null ? '' : say(phrase, { time: countdown(remainingMs) }));
  limit.classList.toggle('low', remainingMs !== null && remainingMs < LAST_SECONDS_MS);
}
