import { announce } from '../../game/announcer';
import { keepingFocus } from '../../game/focus';
import { bindKeys } from '../../game/keys';
import { ReviewLoader } from '../../game/review';
import { Sounds } from '../../game/sounds';
import { find, setText } from '../../site/dom';
import { noteInTitle } from '../../site/title';
import { type Hop, other, type SeatNo } from '../core/board';
import { Actions } from './actions';
import { Board } from './board';
import { showChecks } from './checks';
import { Commentary } from './commentary';
import { Hand } from './hand';
import { Pace } from './pace';
import { describeClocks, showPlayers, showRatingChanges } from './players';
import { followPointer } from './pointer';
import { Points } from './points';
import { describeTurn, finalVerdict, showPrompt } from './prompt';
import { latest, type Scene, sceneAt } from './scene';
import { type Line, ScoreSheet } from './score-sheet';
import type { Story } from './story';
import { COLORS, describeCube, describeEvent, describeGameResult, describePosition, describeScore, type Verdict } from './wording';

const TICK_MS = 100;

/** What a review is told of the match. */
export interface Reviewed {
  story: Story;
  lines: Line[];
}

/** The match page: draws the match as it goes on, from the side and at the move that one chooses. */
export class Table {
  private readonly board = new Board(() => this.draw());
  private readonly hand: Hand;
  private readonly points: Points;
  private readonly sheet: ScoreSheet;
  private readonly actions: Actions;
  private readonly commentary: Commentary;
  private readonly pace: Pace;
  private readonly review: ReviewLoader<Reviewed, Hop[]>;
  private readonly ticker = setInterval(() => keepingFocus(() => this.tick()), TICK_MS);
  private near: SeatNo;
  /** The line of the sheet being looked at, or null for the present. */
  private line: number | null = null;
  private scene: Scene;
  /** A review's better play, shown in place of that line's. */
  private advice: Hop[] | null = null;

  constructor(
    private readonly story: Story,
    rematch: () => void,
  ) {
    const sounds = new Sounds();
    const draw = () => this.draw();
    this.near = story.own ?? 0;
    this.scene = sceneAt(story, story.length);
    this.hand = new Hand(story, sounds, draw);
    this.points = new Points(story, this.hand);
    this.sheet = new ScoreSheet(story, line => this.goTo(line));
    this.actions = new Actions(story, this.hand, rematch, draw);
    this.commentary = new Commentary(story, sounds);
    this.pace = new Pace(story, {
      hop: () => this.commentary.hop(this.pace.told, this.pace.hops),
      event: (n, shown) => this.told(n, shown),
      draw,
    });
    this.review = new ReviewLoader({
      game: { story, lines: this.sheet.lines },
      buttons: this.sheet.moves.buttons,
      goTo: line => this.goTo(line),
      advise: advice => {
        this.advice = advice;
        draw();
      },
    });

    followPointer(this.board, this.hand);
    this.listen();
    story.onChange(() => {
      this.pace.advance();
      this.draw();
    });
    this.draw();
  }

  /** Whose numbers the points carry. A player's stay their own when they flip the board. */
  private get reader(): SeatNo {
    return this.story.seat ? this.story.seat.number : this.near;
  }

  private get shown(): Line {
    return this.sheet.lines[this.line ?? -1] ?? { n: this.pace.told, kind: 'result' };
  }

  private listen(): void {
    const { story, sheet, hand } = this;
    const flip = () => {
      this.near = other(this.near);
      this.draw();
    };
    const turnPage = (step: -1 | 1) => () => this.goTo(sheet.neighbouringGame(this.line ?? sheet.last, step));
    const match = () => story.after(this.shown.n);
    // A player who reaches for the board means the one in play.
    this.board.svg.addEventListener('click', () => story.seat && !story.over && this.goTo(sheet.last));
    // templates/games/table/match_keys.html lists these.
    bindKeys(name => sheet.moves.step(name), flip, {
      ' ': () => {
        const refusal = this.actions.proceed();
        if (refusal) announce(refusal);
      },
      Escape: () => hand.letGo(),
      PageUp: turnPage(-1),
      PageDown: turnPage(1),
      c: () => announce([describeScore(story, match().score, story.header.matchLength), describeCube(story, match()), describeClocks(story)].join(' ')),
      l: () => announce(`${describeEvent(story, latest(story, this.shown.n, ['play']))} ${hand.describeRest()}`),
      p: () => announce(describePosition(story, this.scene.pos, this.reader)),
      s: () => hand.swap(),
      u: () => hand.undo(),
    });
  }

  private told(n: number, shown: boolean): void {
    // A watcher may go on studying an earlier move. A player's clock is running.
    if (this.story.own !== null) this.line = null;
    const heard = this.pace.hops.length > 0 || !!this.hand.draft?.hops.length;
    if (shown && this.line === null) this.commentary.event(n, heard && this.story.event(n)?.type === 'play');
  }

  private goTo(line: number): void {
    const from = this.line ?? this.sheet.last;
    if (line === from) return;
    this.line = line === this.sheet.last ? null : line;
    this.advice = null;
    const { n, kind } = this.sheet.lines[line] ?? this.shown;
    const verdict = kind === 'result' && this.verdict(n);
    announce(verdict ? `${verdict.headline}. ${verdict.detail}` : describeEvent(this.story, n));
    if (line === from + 1 && kind === 'move') this.commentary.replay(n);
    this.draw();
  }

  /** What the game, or the match, came to with event `n`. */
  private verdict(n: number): Verdict | null {
    const match = this.story.after(n);
    const result = match.game?.result;
    return finalVerdict(this.story, match) ?? (result ? describeGameResult(this.story, result) : null);
  }

  private draw(): void {
    const { story, pace, hand, sheet, near, reader } = this;
    const present = this.line === null;
    const match = story.after(pace.told);
    const { seat } = story;
    const free = pace.caughtUp && !story.fault && !story.over && !!seat && !seat.elsewhere && !seat.pending;
    const ended = !!finalVerdict(story, match);
    hand.follow(match.game, free && present);
    const { n, kind } = this.shown;
    if (this.advice) this.scene = sceneAt(story, n - 1, this.advice);
    else this.scene = present ? sceneAt(story, n, pace.hops, hand.draft) : sceneAt(story, n);

    find('.game').dataset.orientation = COLORS[near];
    keepingFocus(() => {
      find('.board').classList.toggle('past', !present);
      this.board.show({ scene: this.scene, near, reader, hints: hand.hints });
      this.points.show(this.scene.pos, this.board.layout, near, reader);
      this.actions.show(free, ended);
      showBanner(kind === 'result' ? this.verdict(n) : null);
      showChecks(story);
      sheet.writeUpTo(pace.told);
      sheet.moves.mark(this.line ?? sheet.last);
      this.tick();
    });
    noteInTitle('turn', ended ? undefined : describeTurn(story, match));
    if (!ended) return;
    clearInterval(this.ticker);
    this.review.follow(this.line ?? sheet.last);
  }

  /** Redraws what changes with time alone. */
  private tick(): void {
    const { story } = this;
    const ratings = showRatingChanges(story);
    showPlayers(story, story.after(this.shown.n), this.scene.pos);
    this.commentary.follow(showPrompt(story, story.after(this.pace.told), this.hand, this.actions.doubt, ratings), ratings);
  }
}

function showBanner(verdict: Verdict | null): void {
  const banner = find('.banner');
  banner.hidden = !verdict;
  setText(find('strong', banner), verdict?.headline ?? '');
  setText(find('span', banner), verdict?.detail ?? '');
}
