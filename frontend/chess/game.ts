import type { Color } from 'chessops/types';
import type { Clocks, Ending, FromServer, GameState, SentMove } from '../socket/packets';
import { Line } from './line';
import { Timekeeper } from './timekeeper';

export interface Absence {
  since: number;
  claimableAt: number;
}

/** What the page knows of its game: the server's word, plus at most one move of our own. */
export class Game {
  line!: Line;
  readonly time = new Timekeeper();
  ending: Ending | null = null;
  drawOfferBy: Color | null = null;
  absences: Partial<Record<Color, Absence>> = {};
  /** The last move of `line`, while the server has not answered for it. */
  unconfirmed: SentMove | null = null;
  private readonly listeners: (() => void)[] = [];

  /** `color` is the side this person plays, if any. */
  constructor(
    public state: GameState,
    readonly color: Color | null,
  ) {
    this.reset(state);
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
    return this.line.length < 2 && !this.state.fromPosition;
  }

  nameOf(color: Color): string {
    return this.state[`${color}Player`].username;
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Replaces all that was known, except for a move of ours that the server has yet to see. */
  reset(state: GameState): void {
    const { unconfirmed } = this;
    this.state = state;
    this.line = new Line(state.initialFen, state.variant === 'CHESS960');
    for (const uci of state.moves) this.line.play(uci);
    this.time.set(state.clocks);
    this.drawOfferBy = this.unconfirmed = null;
    this.absences = {};
    if (unconfirmed?.ply !== this.line.length + 1 || !this.playOwn(unconfirmed.uci)) this.changed();
  }

  /** Plays our move without waiting for the server. False if it cannot be played. */
  playOwn(uci: string): boolean {
    const played = this.mayMove && this.line.play(uci);
    if (!played) return false;
    this.unconfirmed = { gameId: this.id, ply: this.line.length, uci: played.uci };
    this.time.stop();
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

  setDrawOffer(by: Color | null): void {
    this.drawOfferBy = by;
    this.changed();
  }

  setAbsence(color: Color, absence: Absence | undefined): void {
    this.absences[color] = absence;
    this.changed();
  }

  end(ending: Ending): void {
    this.ending = ending;
    this.drawOfferBy = null;
    this.absences = {};
    this.time.set(ending.clocks);
    this.time.stop();
    this.retractOwn();
  }

  private afterMove(mover: Color, clocks: Clocks | null): void {
    if (this.drawOfferBy !== mover) this.drawOfferBy = null;
    this.time.set(clocks);
    this.changed();
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }
}
