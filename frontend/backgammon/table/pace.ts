import type { Hop } from '../core/board';
import { SLIDE_MS } from './checkers';
import type { Story } from './story';
import { stillness } from './svg';

const ROLL_MS = 600;
const HOP_MS = SLIDE_MS + 40;
const RESULT_MS = 2500;
/** Further behind than this, as after a lost connection, the board goes straight to the present. */
const MOST_BEHIND = 8;

interface Audience {
  /** One hop of the play that is the next event. */
  hop(): void;
  /** `shown` unless it was skipped over. */
  event(n: number, shown: boolean): void;
  draw(): void;
}

/** Tells events no faster than an eye can follow, though a computer may send several at once. */
export class Pace {
  /** How many events have been shown. */
  told: number;
  /** As much of the next event's play as has been shown. */
  hops: readonly Hop[] = [];
  private timer = 0;

  constructor(
    private readonly story: Story,
    private readonly audience: Audience,
  ) {
    this.told = story.length;
  }

  get caughtUp(): boolean {
    return this.told === this.story.length;
  }

  /** Call when there may be new events. */
  advance(): void {
    const { story } = this;
    const rushes = document.hidden || story.length - this.told > MOST_BEHIND;
    if (this.timer && !rushes) return;
    clearTimeout(this.timer);
    let restMs = 0;
    while (!this.caughtUp && !restMs) restMs = this.step(rushes);
    this.timer = restMs && setTimeout(() => this.rested(), restMs);
  }

  private rested(): void {
    this.timer = 0;
    this.advance();
    this.audience.draw();
  }

  /** Returns how long what it shows should stay. */
  private step(rushes: boolean): number {
    const { story, audience } = this;
    const event = story.event(this.told + 1);
    const slow = !rushes && !stillness.matches;
    const theirs = story.after(this.told).game?.turn !== story.own;
    if (slow && theirs && event?.type === 'play' && this.hops.length < event.hops.length) {
      this.hops = event.hops.slice(0, this.hops.length + 1);
      audience.hop();
      return HOP_MS;
    }
    audience.event(++this.told, story.length - this.told < MOST_BEHIND);
    this.hops = [];
    const { game } = story.after(this.told);
    if (game?.phase === 'game-over') return rushes ? 0 : RESULT_MS;
    return slow && event && 'dice' in event && game?.turn !== story.own ? ROLL_MS : 0;
  }
}
