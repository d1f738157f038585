import type { ClockMode, Header } from './messages';
import type { Wish } from './vault';

/** Seconds of delay a turn, and of reserve for each point of the match's length. */
const CLOCKS = { standard: { delay: 12, perPoint: 120 }, speed: { delay: 8, perPoint: 20 } };

export const clockMode = (header: Header): ClockMode => header.clock?.mode ?? 'casual';

/** Whether a header gives what was asked for. It may be unrated though rated was asked: not every pair can be rated. */
export function grants(header: Header, wish: Wish): boolean {
  const { clock, matchLength } = header;
  if (clock && (clock.delay !== CLOCKS[clock.mode].delay || clock.reserve !== CLOCKS[clock.mode].perPoint * matchLength)) return false;
  const bot = header.players.find(player => player.bot)?.bot?.difficulty ?? null;
  const given = { ...header, clock: clockMode(header), bot, rated: header.rated || wish.rated };
  return (Object.keys(wish) as (keyof Wish)[]).every(term => given[term] === wish[term]);
}
