import { say } from '../site/phrases';
import type { Rating, Terms, TimeControl } from '../socket/packets';

export const gameUrl = (id: string) => `/games/${encodeURIComponent(id)}`;
export const seekUrl = (id: string) => `/play/${encodeURIComponent(id)}`;

/** A private link's page leads to its game from now on, so Back must not stop there. */
export function goToGame(id: string): void {
  if (location.pathname === seekUrl(id)) location.replace(gameUrl(id));
  else location.assign(gameUrl(id));
}

export const whiteStarts = (fen: string) => fen.split(' ')[1] === 'w';

export const describeClock = (clock: TimeControl) => `${Number((clock.initial / 60).toFixed(2))}+${clock.increment}`;

/** Such as "5+3 · Chess960". games/views/phrases.py words stored games the same way. */
export function describeTerms(terms: Terms): string {
  const { clock, maxSecondsPerMove } = terms;
  return [
    clock && describeClock(clock),
    maxSecondsPerMove && say('per_move', { seconds: maxSecondsPerMove }),
    !clock && !maxSecondsPerMove && say('no_clock'),
    terms.variant === 'CHESS960' && say('chess960'),
    terms.fromPosition && say('from_position'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The terms as put to one player, whose colour may not be settled yet. */
export function describeOffer(terms: Terms, playsWhite: boolean | null): string {
  return [
    describeTerms(terms),
    say(terms.rated ? 'rated' : 'casual'),
    playsWhite !== null && say(playsWhite ? 'you_play_white' : 'you_play_black'),
    !terms.spectatingEnabled && say('no_spectators'),
  ]
    .filter(Boolean)
    .join(' · ');
}

export const describeRating = (rating: Rating | null) => (rating ? `${rating.value}${rating.provisional ? '?' : ''}` : '');
