import type { Color } from 'chessops/types';
import { type Clocks, colorOf } from '../socket/packets';

/** Counts down from the server's last reading, on a timer that the wall clock cannot disturb. */
export class Timekeeper {
  private clocks: Clocks | null = null;
  private readAt = 0;

  get running(): Color | null {
    return this.clocks?.running ? colorOf(this.clocks.running) : null;
  }

  set(clocks: Clocks | null): void {
    this.clocks = clocks;
    this.readAt = performance.now();
  }

  stop(): void {
    if (!this.clocks) return;
    const [white, black] = [this.remainingMs('white') ?? 0, this.remainingMs('black') ?? 0];
    this.set({ white, black, running: null, moveLimit: null });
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
