// All of a review that a game's page carries. The rest is fetched once the game is over.

import { create, find } from '../site/dom';

/** What a review needs of the page. Lines are those of the move list, and 0 is the start. */
export interface Stage<Game, Advice> {
  game: Game;
  buttons: HTMLButtonElement[];
  goTo(line: number): void;
  /** Puts a better move on the board, or with null takes it off. Leaving the line does that too. */
  advise(advice: Advice | null): void;
}

/** Is told whenever another line is shown. */
export type Follower = (line: number) => void;

export class ReviewLoader<Game, Advice> {
  private follower: Follower | undefined;
  private line = -1;

  constructor(private readonly stage: Stage<Game, Advice>) {}

  /** Call with each drawing of a game that is over. */
  follow(line: number): void {
    if (line === this.line) return;
    if (this.line < 0) void this.load();
    this.line = line;
    this.follower?.(line);
  }

  private async load(): Promise<void> {
    const { script = '', styles = '' } = find('#review').dataset;
    const link = Object.assign(create('link'), { rel: 'stylesheet', href: styles });
    const styled = new Promise(resolve => document.head.appendChild(link).addEventListener('load', resolve));
    const [{ begin }] = await Promise.all([import(script) as Promise<{ begin(stage: Stage<Game, Advice>): Follower }>, styled]);
    this.follower = begin(this.stage);
    this.follower(this.line);
  }
}
