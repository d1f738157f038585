import { Observable } from '../../site/observable';
import type { Pair, SeatNo } from '../core/board';
import { Fault } from '../core/fault';
import { Ledger } from '../core/ledger';
import type { Match } from '../core/match';
import type { Action, Clocks, Header, MatchEvent } from '../core/messages';
import type { Seat } from '../core/seat';
import { headerHash } from '../core/signing';

export type ClockReading = Pick<Clocks, 'running' | 'left' | 'delayLeft'>;

/** What the events do not tell of a match that is over. */
export interface Ending {
  /** Why there is no result, if there is none. */
  aborted: string | null;
  ratings: Pair<{ before: number | null; after: number | null } | null>;
}

export interface Absence {
  since: number;
  /** Only the opponent is told. */
  forfeitsAt: number | null;
}

/** All that the page knows of its match. Every event in it has passed the ledger's checks. */
export class Story extends Observable {
  readonly ledger: Ledger;
  readonly absences: [Absence | null, Absence | null] = [null, null];
  /** Through which this person plays, once the socket has seated them. */
  seat: Seat | null = null;
  ending: Ending | null = null;
  fault: Fault | null = null;
  rematch: 'offered' | 'sent' | 'seeking' | null = null;

  private readonly states: Match[];
  private clocks: ClockReading | null = null;
  private clocksReadAt = 0;

  constructor(
    readonly header: Header,
    readonly names: Pair<string>,
    /** Null for anyone but the two players. */
    readonly own: SeatNo | null,
  ) {
    super();
    this.ledger = new Ledger(header, headerHash(header));
    this.states = [this.ledger.match];
  }

  get length(): number {
    return this.ledger.events.length;
  }

  get over(): boolean {
    return !!(this.ending || this.ledger.match.result);
  }

  event(n: number): MatchEvent | undefined {
    return this.ledger.events[n - 1];
  }

  /** The match after so many events. */
  after(n: number): Match {
    return this.states[n] ?? this.ledger.match;
  }

  /** Takes in those events that are new. Past one that fails a check, nothing is believed. */
  extend(events: readonly MatchEvent[]): void {
    try {
      for (const event of events) {
        if (this.fault || event.n <= this.length) continue;
        this.ledger.add(event);
        this.states.push(this.ledger.match);
      }
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.fault = error;
    }
  }

  act(action: Action): boolean {
    const acted = !this.fault && !!this.seat?.act(action);
    this.changed();
    return acted;
  }

  readClocks(clocks: ClockReading | null): void {
    this.clocks = clocks;
    this.clocksReadAt = performance.now();
  }

  /** Counted down from the server's last reading. Null with no clock, or before any reading. */
  time(seat: SeatNo): { reserveMs: number; delayMs: number; running: boolean } | null {
    const { clocks } = this;
    if (!clocks) return null;
    const reserveMs = clocks.left[seat] * 1000;
    if (clocks.running !== seat || this.over) return { reserveMs, delayMs: 0, running: false };
    const delayMs = clocks.delayLeft * 1000 - (performance.now() - this.clocksReadAt);
    return { reserveMs: Math.max(0, reserveMs + Math.min(0, delayMs)), delayMs: Math.max(0, delayMs), running: true };
  }

  setAway(seat: SeatNo, away: boolean, graceS: number | null = null): void {
    const now = performance.now();
    const forfeitsAt = graceS === null ? null : now + graceS * 1000;
    this.absences[seat] = away ? { since: this.absences[seat]?.since ?? now, forfeitsAt } : null;
  }
}
