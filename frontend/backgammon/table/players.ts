import { showClock, showRatingChange, UNNOTICED_ABSENCE_MS } from '../../game/strips';
import { find, setText } from '../../site/dom';
import { clockFace } from '../../site/duration';
import { say } from '../../site/phrases';
import { pips, type Pos, type SeatNo, SEATS } from '../core/board';
import { decider, type Match } from '../core/match';
import type { Absence, Story } from './story';
import { about, COLORS, points } from './wording';

export const LOW_MS = 10_000;

export function noticedAbsence(story: Story, seat: SeatNo): Absence | null {
  const absence = story.over ? null : story.absences[seat];
  return absence && performance.now() - absence.since >= UNNOTICED_ABSENCE_MS ? absence : null;
}

/** Both players' strips: the score and the pips as they are shown, and the clocks as they are now. */
export function showPlayers(story: Story, match: Match, pos: Pos): void {
  for (const seat of SEATS) {
    const strip = find(`.player.${COLORS[seat]}`);
    const score = match.score[seat];
    const chip = find('.chip', strip);
    setText(chip, String(score));
    chip.setAttribute('aria-label', say(`${COLORS[seat]}_has`, { points: points(score) }));
    setText(find('.limit', strip), say('standing', { score, length: match.header.matchLength, pips: pips(pos[seat]) }));
    strip.classList.toggle('to-move', decider(match) === seat && !(story.over && match === story.ledger.match));
    find('.away', strip).hidden = !noticedAbsence(story, seat);

    const time = story.time(seat);
    showClock(find('.clock', strip), time?.reserveMs ?? null, !!time?.running, LOW_MS);
    setText(find('.delay', strip), time?.delayMs ? say('delay', { seconds: Math.ceil(time.delayMs / 1000) }) : '');
  }
}

/** Adds what the match did to each rating. Returns it in words, by seat. */
export function showRatingChanges(story: Story): string[] {
  return SEATS.map(seat => {
    const rating = story.ending?.ratings[seat];
    if (!rating || rating.before === null || rating.after === null) return '';
    const [before, after] = [Math.round(rating.before), Math.round(rating.after)];
    const strip = find(`.player.${COLORS[seat]}`);
    if (strip.querySelector('.change')) showRatingChange(strip, after - before);
    return about(story, seat, 'rating', { before, after });
  });
}

export function describeClocks(story: Story): string {
  const faces = SEATS.flatMap(seat => {
    const time = story.time(seat);
    return time ? [about(story, seat, 'time', { time: clockFace(Math.floor(time.reserveMs / 1000)) })] : [];
  });
  return faces.join(' ');
}
