import type { Color } from 'chessops/types';
import { Line, type Ply } from '../chess/line';
import { Observable } from '../site/observable';
import { type Daily, onceKnown, submit } from './desk';

interface Training {
  standing: { rating: number; provisional: boolean; attempts: number; solved: number };
  puzzleRating: number | null;
  change: number | null;
}

export type Sheet = (Daily | Training) & {
  puzzle: { id: string; date: string | null; turn: Color; fenBefore: string; lastMove: string };
  yours: { moves: string[]; correct: boolean; solution: string[] } | null;
};

/** So that the eye can tell the reply from the move. */
const REPLY_AFTER_MS = 400;

/** A puzzle being solved, in the shape of a game for the board. Ply 1 is the opponent's slip. */
export class Attempt extends Observable {
  readonly line: Line;
  readonly color: Color;
  readonly thinkMs = undefined;
  /** The wrong move, and the ply of the solution's move that the line has in its place. */
  mistake: { played: Ply; ply: number } | null = null;
  private readonly offer: (uci: string) => void;

  constructor(public sheet: Sheet) {
    super();
    const { id, turn, fenBefore, lastMove } = sheet.puzzle;
    this.color = turn;
    this.line = new Line(fenBefore, false);
    this.line.play(lastMove);
    this.layOut();
    this.offer = onceKnown(id, (uci: string) => void this.play(uci));
  }

  get ending(): { repeatedPlies: number[] } | null {
    return this.sheet.yours && { repeatedPlies: [] };
  }

  get mayMove(): boolean {
    return !this.sheet.yours && this.line.position.turn === this.color;
  }

  /** False if the move is not on the board now: a stranger's waits until they have a name. */
  playOwn(uci: string): boolean {
    const { length } = this.line;
    this.offer(uci);
    return this.line.length > length;
  }

  private async play(uci: string): Promise<void> {
    const { line } = this;
    if (!this.mayMove || !line.play(uci)) return;
    this.changed();
    const own = line.plies.filter(ply => ply.color === this.color).map(ply => ply.uci);
    const pause = new Promise(resolve => setTimeout(resolve, REPLY_AFTER_MS));
    const answer = await submit<Sheet | { reply: string }>(this.sheet.puzzle, own);
    await pause;
    if (!answer) line.cutTo(line.length - 1);
    else if ('reply' in answer) line.play(answer.reply);
    else {
      this.sheet = answer;
      this.layOut();
    }
    this.changed();
  }

  /** Once it is answered: the solver's own line if that was right, and otherwise the solution. */
  private layOut(): void {
    const { line } = this;
    const { yours } = this.sheet;
    if (!yours) return;
    const write = (moves: string[]) => {
      line.cutTo(1);
      for (const uci of moves) line.play(uci);
    };
    write(yours.moves);
    if (yours.correct) return;
    this.mistake = { played: line.at(line.length)!, ply: line.length };
    write(yours.solution);
  }
}
