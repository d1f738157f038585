import { say } from '../site/phrases';
import type { GameInfo } from '../socket/packets';

export const gameUrl = (id: string) => `/games/${encodeURIComponent(id)}`;

/** Such as "5+3 · Chess960". games/views/phrases.py words stored games the same way. */
export function describeTerms(game: GameInfo): string {
  const { clock, maxSecondsPerMove } = game;
  return [
    clock && `${Number((clock.initial / 60).toFixed(2))}+${clock.increment}`,
    maxSecondsPerMove && say('per_move', { seconds: maxSecondsPerMove }),
    !clock && !maxSecondsPerMove && say('no_clock'),
    game.variant === 'CHESS960' && say('chess960'),
    game.fromPosition && say('from_position'),
  ]
    .filter(Boolean)
    .join(' · ');
}
