import { say } from '../../site/phrases';
import { at, BAR, facing, type Hop, OFF, other, type Pos, type SeatNo } from '../core/board';
import type { Game, GameResult, Match } from '../core/match';
import type { MatchResult } from '../core/messages';
import { legs } from './notation';
import type { Story } from './story';

export const COLORS = ['white', 'black'] as const;

const NO_RESULT = ['handshake_timeout', 'idle_expiry', 'server_restart'];

/** Who is playing, and which of them is reading. */
export type Cast = Pick<Story, 'own' | 'names'>;

export interface Verdict {
  headline: string;
  detail: string;
}

export const points = (count: number) => say(count === 1 ? 'one_point' : 'points', { count });
export const placeName = (index: number) => (index === BAR ? say('the_bar') : index === OFF ? say('off') : String(index + 1));

/** A phrase that has one form for the reader, `you_…`, and one for anyone else, `name_…`. */
export function about(story: Cast, seat: SeatNo, key: string, blanks: Record<string, string | number> = {}): string {
  return say(`${seat === story.own ? 'you' : 'name'}_${key}`, { name: story.names[seat], ...blanks });
}

export function describeHops(pos: Pos, seat: SeatNo, hops: readonly Hop[]): string {
  const phrase = (to: number, hit: boolean) => (to === OFF ? 'leg_off' : hit ? 'leg_hit' : 'leg');
  return legs(pos, seat, hops)
    .map(({ from, to, hit }) => say(phrase(to, hit), { from: placeName(from), to: placeName(to) }))
    .join(', ');
}

/** Event `n` in a sentence. */
export function describeEvent(story: Story, n: number): string {
  const event = story.event(n);
  const { game, gameNo, isCrawfordGame } = story.after(n);
  const before = story.after(n - 1).game;
  if (!event) return say('starting_position');
  if (event.type === 'newgame') return say(isCrawfordGame ? 'crawford_begins' : 'game_begins', { gameNo });
  if (event.type === 'forfeit') return about(story, event.seat, event.reason);
  if (!game || !before) return '';
  const [high, low] = (game.dice ?? before.dice ?? []).toSorted().reverse();
  const dice = say('dice', { high: high ?? 0, low: low ?? 0 });
  switch (event.type) {
    case 'open': {
      const cube = game.cube.value > 1 ? ` ${say('auto_doubled', { value: game.cube.value })}` : '';
      return about(story, game.turn ?? 0, 'open', { dice }) + cube;
    }
    case 'play':
      return about(story, event.seat, event.hops.length ? 'play' : 'stuck', { dice, hops: describeHops(before.pos, event.seat, event.hops) });
    case 'resign':
      return about(story, event.seat, 'resign', { level: say(`level_${event.level}`), points: points(event.level * game.cube.value) });
    default:
      return about(story, event.seat, event.type.replace('-', '_'), { dice, value: game.pendingCube ?? game.cube.value });
  }
}

export function describeGameResult(story: Story, { winner, points: count, how }: GameResult): Verdict {
  return { headline: about(story, winner, 'won_points', { points: points(count) }), detail: say(`how_${how}`) };
}

export function describeMatchResult(story: Story, { winner, score, reason }: MatchResult): Verdict {
  const how = reason === 'score' ? '' : about(story, other(winner), reason);
  return { headline: about(story, winner, 'won_match'), detail: how || `${score[winner]}–${score[other(winner)]}` };
}

/** The socket writes a reason with spaces, and the database with underscores. */
export function describeAbort(reason: string): Verdict {
  const key = reason.replaceAll(' ', '_');
  return { headline: say('aborted'), detail: say(NO_RESULT.includes(key) ? `aborted_${key}` : 'aborted_by_moderator') };
}

export function describeScore({ names }: Cast, score: Match['score'], length: number): string {
  return say('score', { white: names[0], black: names[1], first: score[0], second: score[1], length });
}

export function describeCube(story: Story, { game, isCrawfordGame }: Match): string {
  if (!game || isCrawfordGame || story.header.matchLength === 1) return say('no_cube');
  return describeOwner(story, game.cube);
}

export function describeOwner(story: Cast, { value, owner }: Game['cube']): string {
  return owner === null ? say('cube_centred', { value }) : about(story, owner, 'own_cube', { value });
}

/** What stands on a place, which is numbered as `near` sees it. */
export function describePlace(story: Cast, pos: Pos, near: SeatNo, place: number): string {
  const piles = [near, other(near)].flatMap(seat => {
    const count = at(pos[seat], seat === near || place >= BAR ? place : facing(place));
    return count ? [about(story, seat, 'pile', { count })] : [];
  });
  return `${placeName(place)}: ${piles.join(', ') || say('empty')}`;
}

export function describePosition(story: Cast, pos: Pos, near: SeatNo): string {
  const side = (seat: SeatNo) => {
    const piles = pos[seat].flatMap((count, index) => {
      const place = placeName(seat === near || index >= BAR ? index : facing(index));
      return count ? [say(index === OFF ? 'count_off' : 'count_on', { count, place })] : [];
    });
    return about(story, seat, 'have', { piles: piles.join(', ') });
  };
  return `${side(near)} ${side(other(near))}`;
}
