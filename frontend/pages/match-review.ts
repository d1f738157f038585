// Fetched by the match page, once the match is over.

import type { Hop } from '../backgammon/core/board';
import { writePlay } from '../backgammon/table/notation';
import type { Story } from '../backgammon/table/story';
import type { Reviewed } from '../backgammon/table/table';
import type { Follower, Stage } from '../game/review';
import { offerReview } from '../review/panel';
import { GRADES, type Note, type Remark, signed } from '../review/report';
import { say } from '../site/phrases';

/** A play, or what to do with the cube. */
type Better = Hop[] | string;

export function begin(stage: Stage<Reviewed, Hop[]>): Follower {
  const { story, lines } = stage.game;
  return offerReview<Better, Hop[]>(stage, ({ notes }) => {
    // A roll has no line of its own, so its luck and any missed double go with what came next.
    const remarks = new Map<number, Remark<Hop[]>>();
    let next = 0;
    lines.forEach(({ n }, line) => {
      const from = next;
      while ((notes[next]?.at ?? Infinity) <= n) next++;
      if (next > from) remarks.set(line, remark(story, stage.buttons[line - 1]?.textContent ?? '', notes.slice(from, next)));
    });
    return remarks;
  });
}

function remark(story: Story, title: string, notes: Note<Better>[]): Remark<Hop[]> {
  const { chance, seat } = notes.at(-1)!;
  const luck = notes.find(note => note.luck !== undefined)?.luck;
  const details = [
    ...notes.flatMap(note => describeLoss(story, note)),
    ...(luck === undefined ? [] : [say('review_luck', { luck: signed(luck, 2) })]),
    say('review_chance', { percent: `${Math.round(100 * (seat ? 1 - chance : chance))}%` }),
  ];
  const grade = GRADES.findLast(each => notes.some(note => note.grade === each));
  const instead = notes.map(note => note.better).find(better => Array.isArray(better));
  return { title, grade, chance, details, ...(instead && { instead }) };
}

function describeLoss(story: Story, { at, seat, loss, better }: Note<Better>): string[] {
  if (!loss) return [];
  const equity = signed(-loss, 3);
  const pos = story.after(at - 1).game?.pos;
  if (typeof better === 'string') return [say(`review_should_${better}`, { equity })];
  if (better && pos) return [say('review_better_play', { play: writePlay(pos, seat, better), equity })];
  return [say(story.event(at)?.type === 'play' ? 'review_play_lost' : 'review_cube_lost', { equity })];
}
