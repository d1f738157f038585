import { MoveList } from '../../game/move-list';
import { create } from '../../site/dom';
import { say } from '../../site/phrases';
import type { SeatNo } from '../core/board';
import { writePlay } from './notation';
import type { Story } from './story';
import { COLORS, describeEvent, describeGameResult } from './wording';

/** A line of the sheet, which shows the match after event `n`. */
export interface Line {
  n: number;
  /** A game's heading or its result, as against something that a player did. */
  kind: 'move' | 'heading' | 'result';
}

/** The match's moves, by game, with a column for each player. */
export class ScoreSheet {
  readonly moves: MoveList;
  /** Line 0 is the start, and has no button. */
  readonly lines: Line[] = [{ n: 0, kind: 'heading' }];
  private written = 0;
  private rows = 0;
  private lastSeat: SeatNo | null = null;

  constructor(
    private readonly story: Story,
    goTo: (line: number) => void,
  ) {
    this.moves = new MoveList(goTo);
  }

  get last(): number {
    return this.lines.length - 1;
  }

  writeUpTo(n: number): void {
    while (this.written < n) this.write(++this.written);
  }

  /** The heading of the game before or after a line, or else the sheet's end. */
  neighbouringGame(line: number, step: -1 | 1): number {
    const headings = [...this.lines.keys()].filter(each => this.lines[each]?.kind === 'heading');
    return step < 0 ? (headings.findLast(each => each < line) ?? 0) : (headings.find(each => each > line) ?? this.last);
  }

  private write(n: number): void {
    const { story } = this;
    const event = story.event(n);
    const before = story.after(n - 1).game;
    const { game, gameNo, score, isCrawfordGame } = story.after(n);
    if (!event || event.type === 'open' || event.type === 'roll') return;
    if (event.type === 'newgame') {
      this.rows = 0;
      const heading = [say('game_number', { gameNo }), score.join('–'), isCrawfordGame && say('crawford')];
      return this.across({ n, kind: 'heading' }, heading.filter(Boolean).join(' · '));
    }
    if (event.type === 'forfeit') return this.across({ n, kind: 'result' }, describeEvent(story, n));

    if (this.lastSeat !== 0 || event.seat === 0) {
      this.moves.list.appendChild(create('li')).append(create('span', '', String(++this.rows)));
    }
    this.lastSeat = event.seat;
    const button = create('button', COLORS[event.seat]);
    if (event.type === 'play' && before?.dice) {
      button.append(create('b', '', before.dice.toSorted().reverse().join('')), ` ${writePlay(before.pos, event.seat, event.hops) || '–'}`);
    } else {
      const level = event.type === 'resign' ? event.level : 1;
      button.append(say(`sheet_${event.type.replace('-', '_')}`, { value: game?.pendingCube ?? level * (game?.cube.value ?? 1) }));
    }
    this.add({ n, kind: 'move' }, button);
    if (game?.result) this.across({ n, kind: 'result' }, describeGameResult(story, game.result).headline);
  }

  private across(line: Line, text: string): void {
    this.lastSeat = null;
    this.moves.list.append(create('li'));
    const button = create('button', 'whole', text);
    if (line.n > 1 || line.kind !== 'heading') return this.add(line, button);
    // The first game's heading is line 0.
    this.moves.list.lastElementChild?.append(create('p', 'whole', text));
  }

  private add(line: Line, button: HTMLButtonElement): void {
    this.lines.push(line);
    this.moves.add(button);
  }
}
