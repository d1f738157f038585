import type { Color } from 'chessops/types';
import { opposite } from 'chessops/util';
import { Board } from '../chess/board';
import { soundOf } from '../chess/commentary';
import { numbered } from '../chess/line';
import { ScoreSheet } from '../chess/score-sheet';
import { describeMove } from '../chess/wording';
import { announce } from '../game/announcer';
import { keepingFocus } from '../game/focus';
import { bindKeys } from '../game/keys';
import { closeMoveBox } from '../game/move-box';
import { Sounds } from '../game/sounds';
import { find } from '../site/dom';
import { say } from '../site/phrases';
import type { Attempt } from './chess-attempt';
import { showDaily, showFigure, tell } from './desk';

/** A chess puzzle's page: the daily one's, or the trainer's. */
export class Table {
  private readonly board: Board;
  private readonly sheet: ScoreSheet;
  private readonly sounds = new Sounds();
  private readonly next = document.querySelector<HTMLElement>('#next');
  private orientation: Color;
  private ply: number;

  constructor(private readonly attempt: Attempt) {
    this.orientation = attempt.color;
    this.ply = this.present;
    this.board = new Board(attempt);
    this.sheet = new ScoreSheet(attempt, ply => this.goTo(ply));
    const flip = () => {
      this.orientation = opposite(this.orientation);
      this.draw();
    };
    bindKeys(name => this.sheet.moves.step(name), flip, { l: () => this.describe() });
    attempt.onChange(() => this.changed());
    if (attempt.ending) closeMoveBox();
    this.draw();
  }

  private get present(): number {
    return this.attempt.mistake?.ply ?? this.attempt.line.length;
  }

  private changed(): void {
    const { sheet, line } = this.attempt;
    this.ply = this.present;
    const played = line.at(this.ply);
    if (sheet.yours) this.sounds.play(sheet.yours.correct ? 'start' : 'end');
    else {
      this.sounds.play(played ? soundOf(played) : 'move');
      this.describe();
    }
    this.draw();
    if (sheet.yours) this.next?.focus();
    else this.board.playPremove(undefined);
  }

  private goTo(ply: number): void {
    if (ply === this.ply) return;
    this.ply = ply;
    this.describe();
    this.draw();
  }

  private describe(): void {
    const played = this.attempt.line.at(this.ply);
    announce(played ? describeMove(played) : say('starting_position'));
  }

  private draw(): void {
    const { sheet } = this.attempt;
    const page = find('.game');
    page.dataset.orientation = this.orientation;
    if (sheet.yours) page.dataset.verdict = sheet.yours.correct ? 'solved' : 'missed';
    if (this.next) this.next.hidden = !sheet.yours;
    keepingFocus(() => {
      this.board.show(this.ply, this.orientation);
      this.sheet.show(this.ply);
    });
    if ('streak' in sheet) showDaily(sheet);
    else {
      const { standing, change } = sheet;
      const moved = change === null ? '' : ` ${change < 0 ? '−' : '+'}${Math.abs(change)}`;
      showFigure('own', say('own_rating'), `${standing.rating}${standing.provisional ? '?' : ''}${moved}`);
      showFigure('theirs', say('own_solved'), say('share', { solved: standing.solved, attempts: standing.attempts }));
    }
    this.prompt();
  }

  private prompt(): void {
    const { sheet, line, color, mistake } = this.attempt;
    if (!sheet.yours) return tell(say(line.length > 2 ? 'go_on' : `find_${color}`), say('first_counts'));
    const best = mistake && line.at(mistake.ply);
    const instead = mistake && best ? say('instead', { played: numbered(mistake.played), best: numbered(best) }) : '';
    let note = instead ? '' : say('come_back');
    if ('standing' in sheet) note = sheet.change === null ? say('met_before') : say('rated', { rating: sheet.puzzleRating ?? 0 });
    tell(say(mistake ? 'missed' : 'solved'), `${instead} ${note}`.trim());
  }
}
