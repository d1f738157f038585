import { ask, panel, type Prompt, state } from '../../game/panels';
import { countdown } from '../../site/duration';
import { say } from '../../site/phrases';
import { other } from '../core/board';
import { decider, type Match } from '../core/match';
import type { Hand } from './hand';
import { noticedAbsence } from './players';
import type { Story } from './story';
import { about, describeAbort, describeEvent, describeGameResult, describeMatchResult, points, type Verdict } from './wording';

/** A question that the player has opened, and must answer before anything is sent. */
export type Doubt = 'resign' | 'abandon' | null;

/** Shows the one thing that matters most, as far as the match has been told. */
export function showPrompt(story: Story, match: Match, hand: Hand, doubt: Doubt, ratings: string[]): Prompt {
  const { own, rematch } = story;
  const { game } = match;
  if (doubt) return { news: panel(doubt) };
  if (story.fault) return ask('mismatch');
  if (rematch === 'offered') return ask('rematch');

  const verdict = finalVerdict(story, match);
  if (verdict) {
    const waiting = rematch && say(`rematch_${rematch}`);
    state(verdict.headline, waiting || [verdict.detail, own !== null && ratings[own]].filter(Boolean).join(' · '));
    return { news: waiting || `${verdict.headline}. ${verdict.detail}` };
  }
  if (story.seat?.elsewhere) return ask('wrong-device');

  const answers = own !== null && decider(match) === own && story.seat && !story.seat.pending;
  if (answers && game?.pendingCube) {
    const blanks = { value: game.pendingCube, points: points(game.cube.value) };
    return ask('cube', say(game.turn === own ? 'ask_beavered' : 'ask_doubled', blanks));
  }
  if (answers && game?.resign) {
    const { level } = game.resign;
    return ask('resignation', say('ask_resigned', { level: say(`level_${level}`), points: points(level * game.cube.value) }));
  }

  const forfeitsAt = own === null ? null : noticedAbsence(story, other(own))?.forfeitsAt;
  if (forfeitsAt) {
    state(say('opponent_away'), say('forfeits_in', { time: countdown(forfeitsAt - performance.now()) }));
    return { news: say('opponent_away') };
  }
  state(describeTurn(story, match), hand.describeRest() || describeGame(story, match));
  return { news: '' };
}

/** Null until the match's last event has been told. */
export function finalVerdict(story: Story, match: Match): Verdict | null {
  if (match.result) return describeMatchResult(story, match.result);
  const aborted = story.ending?.aborted;
  return aborted && match.eventCount === story.length ? describeAbort(aborted) : null;
}

export function describeTurn(story: Story, match: Match): string {
  const seat = decider(match);
  const { game } = match;
  if (game?.result) return describeGameResult(story, game.result).headline;
  if (seat === null || !game) return say('starting');
  return about(story, seat, game.phase.startsWith('to-') ? 'turn' : 'decide');
}

function describeGame(story: Story, { game, gameNo, isCrawfordGame, eventCount }: Match): string {
  if (!game) return '';
  if (game.resign || game.pendingCube) return describeEvent(story, eventCount);
  if (isCrawfordGame) return say('crawford_game');
  // For a game's first moves, what the last one came to, since its banner is soon gone.
  const last = [1, 2, 3, 4].map(back => story.after(Math.max(0, eventCount - back)).game?.result).find(Boolean);
  return last && !game.result ? say('last_game', { result: describeGameResult(story, last).headline }) : say('game_number', { gameNo });
}
