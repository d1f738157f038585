import type { Color } from 'chessops/types';
import { opposite } from 'chessops/util';
import { create, find } from '../site/dom';
import { say } from '../site/phrases';
import { noteInTitle } from '../site/title';
import type { Connection } from '../socket/connection';
import { Actions } from './actions';
import { Board } from './board';
import type { Game } from './game';
import { numbered } from './line';
import { showPlayers } from './players';
import { showPrompt } from './prompt';
import { ScoreSheet } from './score-sheet';
import { describeTurn } from './wording';

const TICK_MS = 100;
const ANNOUNCEMENTS_KEPT = 5;
const STEP_KEYS: Record<string, string> = {
  ArrowLeft: 'previous',
  ArrowRight: 'next',
  ArrowUp: 'first',
  ArrowDown: 'last',
  Home: 'first',
  End: 'last',
};

/** The game page: draws the game as it changes, from the side and at the move that one chooses. */
export class Table {
  private readonly board: Board;
  private readonly sheet: ScoreSheet;
  private readonly actions: Actions;
  private readonly ticker: number;
  private orientation: Color;
  private shownPly: number;
  private lastPly: number;
  private news = '';

  constructor(
    private readonly game: Game,
    connection: Connection,
  ) {
    this.orientation = game.color ?? 'white';
    this.shownPly = this.lastPly = game.line.length;
    this.board = new Board(game);
    this.sheet = new ScoreSheet(game, ply => this.goTo(ply));
    this.actions = new Actions(game, connection);
    this.ticker = setInterval(() => this.tick(), TICK_MS);

    find('#flip').addEventListener('click', () => this.flip());
    document.addEventListener('keydown', event => this.pressed(event));
    game.onChange(() => this.changed());
    this.draw();
  }

  private changed(): void {
    const { line, color } = this.game;
    if (line.length !== this.lastPly) {
      // A spectator may go on studying an earlier move. A player's clock is running.
      if (color || this.shownPly >= Math.min(this.lastPly, line.length)) this.shownPly = line.length;
      this.lastPly = line.length;
      this.announceMove(line.length);
    }
    this.draw();
  }

  private goTo(ply: number): void {
    if (ply === this.shownPly) return;
    this.shownPly = ply;
    this.announceMove(ply);
    this.draw();
  }

  private flip(): void {
    this.orientation = opposite(this.orientation);
    this.draw();
  }

  private pressed(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if ((event.target as Element).closest('input, textarea, dialog')) return;
    if (event.key === 'f') this.flip();
    else if (event.key in STEP_KEYS) this.sheet.step(STEP_KEYS[event.key]);
    else return;
    event.preventDefault();
  }

  private draw(): void {
    const { game } = this;
    find('.game').dataset.orientation = this.orientation;
    this.board.show(this.shownPly, this.orientation);
    this.actions.show();
    this.tick();
    this.sheet.show(this.shownPly);
    noteInTitle('turn', game.ending ? undefined : describeTurn(game));
    if (game.ending) clearInterval(this.ticker);
  }

  /** Redraws what changes with time alone. */
  private tick(): void {
    showPlayers(this.game);
    const news = showPrompt(this.game);
    if (news && news !== this.news) announce(news);
    this.news = news;
  }

  private announceMove(ply: number): void {
    const played = this.game.line.at(ply);
    announce(played ? numbered(played) : say('starting_position'));
  }
}

/** Appended, so that a mating move and its result are both read out. */
function announce(text: string): void {
  const region = find('#announcements');
  region.append(create('p', '', text));
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}
