import type { Color } from 'chessops/types';
import { Observable } from '../site/observable';
import type { Clocks, Ending, FromClient, FromServer, GameState } from '../socket/packets';
import { Line } from './line';
import { Timekeeper } from './timekeeper';

export type Offer = 'draw' | 'takeback';

export interface Absence {
  since: number;
  claimableAt: number;
}

/** What the page knows of its game: the server's word, plus at most one move of our own. */
export class Game extends Observable {
  line: Line;
  readonly time = new Timekeeper();
  ending: Ending | null = null;
  /** Who has offered what. */
  offers: Partial<Record<Offer, Color | null>> = {};
  rematch: { gameId: string; ours: boolean } | null = null;
  absences: Partial<Record<Color, Absence>> = {};
  /** The last move of `line`, while the server has not answered for it. */
  unconfirmed: FromClient['MoveC2S'] | null = null;
  /** When this page learned of the last move. Null if that was before the page was loaded. */
  private turnBeganAt: number | null = null;

  /** `color` is the side this person plays, if any. A tournament's game is `binding`. */
  constructor(
    public state: GameState,
    readonly color: Color | null,
    readonly names: Record<Color, string>,
    private readonly binding = false,
  ) {
    super();
    this.line = lineOf(state);
    // The clocks were read when the page was sent, and have run while it loaded.
    const [page] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    this.time.set(state.clocks, page?.responseStart);
  }

  get id(): string {
    return this.state.id;
  }

  get turn(): Color {
    return this.line.position.turn;
  }

  get mayMove(): boolean {
    return !this.ending && this.turn === this.color;
  }

  /** Whether leaving now would abort the game, not lose it. */
  get abortable(): boolean {
    return this.line.length < 2 && !this.state.fromPosition && !this.binding;
  }

  /** Below this, a clock is low: an eighth of its time, within 10 seconds and a minute. */
  get lowMs(): number {
    const { clock, maxSecondsPerMove } = this.state;
    return 1000 * (clock ? Math.min(60, Math.max(10, clock.initial / 8)) : Math.min(10, maxSecondsPerMove / 2));
  }

  /** How long this turn has lasted here, if that is known. */
  get thinkMs(): number | undefined {
    return this.turnBeganAt === null ? undefined : Math.round(performance.now() - this.turnBeganAt);
  }

  /** What a clock shows at `ply`. Only a finished game's go back with the moves. */
  remainingMs(color: Color, ply: number): number | null {
    const { ending, line, state } = this;
    if (!ending || !state.clock || ply >= line.length) return this.time.remainingMs(color);
    const ownPly = line.at(ply)?.color === color ? ply : ply - 1;
    return ending.moveClocks[ownPly - 1] ?? 1000 * state.clock.initial;
  }

  /** Replaces all that was known, except for a move of ours that the server has yet to see. */
  reset(state: GameState): void {
    const { unconfirmed } = this;
    const sameTurn = state.moves.join(' ') === this.line.history(unconfirmed ? unconfirmed.ply - 1 : undefined);
    this.state = state;
    this.line = lineOf(state);
    this.unconfirmed = null;
    this.offers = {};
    this.absences = {};
    if (sameTurn) this.time.correct(state.clocks);
    else this.beginTurn(state.clocks);
    if (!sameTurn || !unconfirmed || !this.playOwn(unconfirmed.uci, unconfirmed.thinkMs)) this.changed();
  }

  /** Plays our move without waiting for the server. False if it cannot be played. */
  playOwn(uci: string, thinkMs: number | undefined): boolean {
    const played = this.mayMove && this.line.play(uci);
    if (!played) return false;
    this.unconfirmed = { gameId: this.id, ply: this.line.length, uci: played.uci, thinkMs };
    this.time.stop(1000 * (this.state.clock?.increment ?? 0));
    this.changed();
    return true;
  }

  confirmOwn(): void {
    this.unconfirmed = null;
    this.changed();
  }

  retractOwn(): void {
    if (this.unconfirmed) this.line.cutTo(this.unconfirmed.ply - 1);
    this.unconfirmed = null;
    this.changed();
  }

  /** False if the move does not follow from what is known, so that the state must be fetched. */
  hear({ ply, uci, clocks }: FromServer['MoveS2C']): boolean {
    if (this.unconfirmed && ply >= this.unconfirmed.ply) {
      // Another tab of ours may have played something else first.
      if (ply === this.unconfirmed.ply && uci !== this.unconfirmed.uci) this.line.cutTo(ply - 1);
      this.unconfirmed = null;
    }
    if (ply === this.line.length + 1) this.line.play(uci);
    const played = this.line.at(ply);
    if (played?.uci !== uci) return false;
    if (ply === this.line.length) this.afterMove(played.color, clocks);
    return true;
  }

  setClocks(clocks: Clocks | null): void {
    // Those of the turn that we have just ended would start our clock again.
    if (this.unconfirmed) return;
    this.time.correct(clocks);
    this.changed();
  }

  setOffer(offer: Offer, by: Color | null): void {
    this.offers[offer] = by;
    this.changed();
  }

  setRematch(rematch: Game['rematch']): void {
    this.rematch = rematch;
    this.changed();
  }

  setAbsence(color: Color, absence: Absence | undefined): void {
    this.absences[color] = absence;
    this.changed();
  }

  end(ending: Ending): void {
    this.ending = ending;
    this.offers = {};
    this.absences = {};
    this.time.set(ending.clocks);
    this.time.stop();
    this.retractOwn();
  }

  private afterMove(mover: Color, clocks: Clocks | null): void {
    this.offers = this.offers.draw === mover ? { draw: mover } : {};
    this.beginTurn(clocks);
    this.changed();
  }

  private beginTurn(clocks: Clocks | null): void {
    this.turnBeganAt = performance.now();
    this.time.set(clocks);
  }
}

function lineOf({ initialFen, variant, moves }: GameState): Line {
  const line = new Line(initialFen, variant === 'CHESS960');
  for (const uci of moves) line.play(uci);
  return line;
}

/** What the board, the score sheet and the move box need of a game. A puzzle has it too. */
export type Playable = Pick<Game, 'line' | 'color' | 'mayMove' | 'thinkMs' | 'playOwn' | 'onChange'> & {
  ending: Pick<Ending, 'repeatedPlies'> | null;
};
