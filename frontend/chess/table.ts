import type { Color } from 'chessops/types';
import { opposite } from 'chessops/util';
import { announce } from '../game/announcer';
import { keepingFocus } from '../game/focus';
import { bindKeys } from '../game/keys';
import { ReviewLoader } from '../game/review';
import { find } from '../site/dom';
import { noteInTitle } from '../site/title';
import type { Connection } from '../socket/connection';
import { Actions } from './actions';
import { type Advice, Board } from './board';
import { Commentary } from './commentary';
import type { Game } from './game';
import type { Line } from './line';
import { describeClocks, showPlayers, showRatingChanges } from './players';
import { showPrompt } from './prompt';
import { ScoreSheet } from './score-sheet';
import { describeTurn } from './wording';

const TICK_MS = 100;

/** The game page: draws the game as it changes, from the side and at the move that one chooses. */
export class Table {
  private readonly board: Board;
  private readonly sheet: ScoreSheet;
  private readonly actions: Actions;
  private readonly commentary: Commentary;
  private readonly review: ReviewLoader<Line, Advice>;
  private readonly ticker: number;
  private orientation: Color;
  private shownPly: number;
  private lastPly: number;
  private history: string;
  private advice: Advice | null = null;

  constructor(
    private readonly game: Game,
    connection: Connection,
  ) {
    this.orientation = game.color ?? 'white';
    this.shownPly = this.lastPly = game.line.length;
    this.history = game.line.history();
    this.board = new Board(game);
    this.sheet = new ScoreSheet(game, ply => this.goTo(ply));
    this.actions = new Actions(game, connection);
    this.commentary = new Commentary(game);
    this.review = new ReviewLoader({
      get game() {
        return game.line;
      },
      buttons: this.sheet.moves.buttons,
      goTo: ply => this.goTo(ply),
      advise: advice => {
        this.advice = advice;
        this.draw();
      },
    });
    this.ticker = setInterval(() => keepingFocus(() => this.tick()), TICK_MS);

    this.listen();
    game.onChange(() => this.changed());
    this.draw();
  }

  private listen(): void {
    const flip = () => {
      this.orientation = opposite(this.orientation);
      this.draw();
    };
    // templates/games/table/chess_keys.html lists these.
    bindKeys(name => this.sheet.moves.step(name), flip, {
      c: () => announce(describeClocks(this.game, this.shownPly)),
      l: () => this.commentary.move(this.shownPly, false),
    });
  }

  private changed(): void {
    const { line, color } = this.game;
    const history = line.history();
    if (history !== this.history) {
      // A spectator may go on studying an earlier move. A player's clock is running.
      if (color || this.shownPly >= Math.min(this.lastPly, line.length)) this.shownPly = line.length;
      if (line.length < this.lastPly) this.commentary.takeback();
      else this.commentary.move(line.length, true);
      this.lastPly = line.length;
      this.history = history;
    }
    this.draw();
    this.board.playPremove(0);
  }

  private goTo(ply: number): void {
    if (ply === this.shownPly) return;
    this.commentary.move(ply, ply === this.shownPly + 1);
    this.shownPly = ply;
    this.advice = null;
    this.draw();
  }

  private draw(): void {
    const { game } = this;
    find('.game').dataset.orientation = this.orientation;
    keepingFocus(() => {
      this.board.show(this.shownPly, this.orientation, this.advice);
      this.actions.show();
      this.tick();
      this.sheet.show(this.shownPly);
    });
    noteInTitle('turn', game.ending ? undefined : describeTurn(game));
    if (!game.ending) return;
    clearInterval(this.ticker);
    this.review.follow(this.shownPly);
  }

  /** Redraws what changes with time alone. */
  private tick(): void {
    showPlayers(this.game, this.shownPly);
    this.commentary.follow(showPrompt(this.game), showRatingChanges(this.game));
  }
}
