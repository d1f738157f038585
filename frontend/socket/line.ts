const PING_EVERY_MS = 2500;
const ANSWER_WITHIN_MS = 4000;
const LOGIN_WITHIN_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

const KICKED = 4001;
const SIGN_IN_ENDED = 4002;

export interface LineEvents {
  /** Logged in, for the first time or again. Anything heard before may be out of date. */
  ready: unknown;
  /** The link is down, and being retried. */
  lost: null;
  /** The link is down for good. */
  stopped: { cause: 'kicked' | 'refused'; reason: string | null };
  /** The tab is in view again, after a time in which its timers may have stood still. */
  woke: null;
  signInEnded: null;
}

/** A socket, of either game, that notices when the link dies and comes back. */
export abstract class Line<Events extends LineEvents> {
  protected loggedIn = false;
  private readonly listeners = new Map<keyof Events, ((data: never) => void)[]>();
  private socket: WebSocket | null = null;
  private stopped = false;
  private failures = 0;
  /** The one thing being waited for: a retry, a login, the next ping, or its answer. */
  private timer = 0;
  /** Null once the first login has succeeded or failed. */
  private early: (() => void)[] | null = [];

  constructor(private readonly path: string) {}

  /** The socket has opened. */
  protected abstract greet(): void;
  /** Sends something that the server always answers. */
  protected abstract sendPing(): void;
  protected abstract receive(message: unknown): void;

  on<K extends keyof Events>(type: K, listener: (data: Events[K]) => void): void {
    this.listeners.set(type, [...(this.listeners.get(type) ?? []), listener]);
  }

  /** Call once the listeners are in place. */
  open(): void {
    document.addEventListener('visibilitychange', () => {
      if (!document.hidden) this.wake();
    });
    addEventListener('online', () => this.wake());
    // A page kept for the Back button must not go on looking present.
    addEventListener('pagehide', () => this.drop());
    addEventListener('pageshow', event => {
      if (event.persisted) this.wake();
    });
    this.connect();
  }

  /** At once, or after the first attempt to log in: a page's buttons can be pressed before that. */
  onceTried(action: () => void): void {
    if (this.early) this.early.push(action);
    else action();
  }

  /** False if the message could not leave. */
  protected transmit(message: object): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /** The login has succeeded. */
  protected admit(): void {
    this.loggedIn = true;
    this.failures = 0;
    this.pingSoon();
  }

  protected retry(): void {
    this.drop();
    // Jittered, so that a restarted server does not get the whole club in one instant.
    const delayMs = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 1.6 ** this.failures++);
    this.after(delayMs * (0.5 + Math.random() / 2), () => this.connect());
    this.emit('lost', null);
  }

  protected stop(why: LineEvents['stopped']): void {
    this.suspend();
    this.emit('stopped', why);
  }

  /** Hangs up, and stays away until `restart`. */
  protected suspend(): void {
    this.stopped = true;
    this.drop();
  }

  protected restart(): void {
    this.stopped = false;
    this.connect();
  }

  protected emit<K extends keyof Events>(type: K, data: Events[K]): void {
    for (const listener of this.listeners.get(type) ?? []) listener(data as never);
    if (this.early && (type === 'ready' || type === 'lost')) {
      const actions = this.early;
      this.early = null;
      for (const action of actions) action();
    }
  }

  private connect(): void {
    this.drop();
    const socket = new WebSocket(location.origin.replace(/^http/, 'ws') + this.path);
    socket.onopen = () => this.greet();
    socket.onmessage = event => {
      if (this.loggedIn) this.pingSoon();
      this.receive(JSON.parse(event.data));
    };
    socket.onclose = event => this.closed(event.code);
    this.socket = socket;
    this.after(LOGIN_WITHIN_MS, () => this.retry());
  }

  private pingSoon(): void {
    this.after(PING_EVERY_MS, () => this.ping());
  }

  private ping(): void {
    this.sendPing();
    this.after(ANSWER_WITHIN_MS, () => this.retry());
  }

  private wake(): void {
    if (this.stopped) return;
    if (!this.socket) return this.connect();
    if (!this.loggedIn) return;
    this.ping();
    this.emit('woke', null);
  }

  private closed(code: number): void {
    if (code === KICKED) return this.stop({ cause: 'kicked', reason: null });
    if (code !== SIGN_IN_ENDED) return this.retry();
    this.drop();
    this.emit('signInEnded', null);
  }

  /** Abandons the socket at once: a dead one can take minutes to report that it closed. */
  private drop(): void {
    clearTimeout(this.timer);
    this.loggedIn = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private after(delayMs: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delayMs);
  }
}
