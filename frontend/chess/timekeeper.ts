import type { Color } from 'chessops/types';
import { type Clocks, colorOf } from '../socket/packets';

/** Two readings of a running clock differ by the time each took to arrive. */
const JITTER_MS = 400;

/** Counts down from the server's last reading, on a timer that the wall clock cannot disturb. */
export class Timekeeper {
  private clocks: Clocks | null = null;
  private readAt = 0;

  get running(): Color | null {
    return this.clocks?.running ? colorOf(this.clocks.running) : null;
  }

  set(clocks: Clocks | null, readAt = performance.now()): void {
    this.clocks = clocks;
    this.readAt = readAt;
  }

  /** Takes a new reading within one turn. A running clock that is nearly right does not jump. */
  correct(clocks: Clocks | null): void {
    const { running } = this;
    if (clocks && running && clocks.running === this.clocks?.running) {
      const shownMs = this.remainingMs(running) ?? 0;
      if (Math.abs(shownMs - clocks[running]) < JITTER_MS) clocks = { ...clocks, [running]: shownMs };
    }
    this.set(clocks);
  }

  /** The clock that was running gains `incrementMs`. */
  stop(incrementMs = 0): void {
    if (!this.clocks) return;
    const left = (color: Color) => (this.remainingMs(color) ?? 0) + (color === this.running ? incrementMs : 0);
    this.set({ white: left('white'), black: left('black'), running: null, moveLimit: null });
  }

  /** Null in a game with no limit. */
  remainingMs(color: Color): number | null {
    if (!this.clocks) return null;
    return this.running === color ? this.less(this.clocks[color]) : this.clocks[color];
  }

  /** What is left for this one move, where that has a limit of its own. */
  get moveLimitMs(): number | null {
    const limitMs = this.clocks?.moveLimit ?? null;
    return limitMs === null ? null : this.less(limitMs);
  }

  private less(readingMs: number): number {
    return Math.max(0, readingMs - (performance.now() - this.readAt));
  }
}
