// Fetched by the chess game's page, once the game is over.

import type { Advice } from '../chess/board';
import { type Line, numbered } from '../chess/line';
import type { Follower, Stage } from '../game/review';
import { offerReview } from '../review/panel';
import { type Note, type Remark, signed } from '../review/report';
import { say } from '../site/phrases';

export function begin(stage: Stage<Line, Advice>): Follower {
  return offerReview<string, Advice>(stage, ({ notes }) => new Map(notes.map(note => [note.at, remark(stage.game, note)])));
}

function remark(line: Line, { at, grade, chance, score = '', better: uci }: Note<string>): Remark<Advice> {
  const played = line.at(at);
  const told = { title: played ? numbered(played) : '', grade, chance, details: [describeScore(score)] };
  const better = uci && line.instead(at, uci);
  if (!better) return told;
  told.details.unshift(say('review_better', { move: better.san }));
  return { ...told, beside: { better, made: false }, instead: { better, made: true } };
}

function describeScore(score: string): string {
  if (score === '#') return say('review_checkmate');
  if (!score.includes('#')) return say('review_score', { score: signed(Number(score), 2) });
  const moves = score.replace(/\D/g, '');
  return say(`review_${score.includes('-') ? 'black' : 'white'}_mates${moves && '_in'}`, { moves });
}
