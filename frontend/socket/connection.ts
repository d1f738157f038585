import type { FromClient, FromServer } from './packets';

const PING_EVERY_MS = 2500;
const ANSWER_WITHIN_MS = 4000;
const LOGIN_WITHIN_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

const KICKED = 4001;
const SIGN_IN_ENDED = 4002;

interface Events extends FromServer {
  /** Logged in, for the first time or again. Anything heard before may be out of date. */
  ready: FromServer['LoginResultS2C'];
  /** The link is down, and being retried. */
  lost: null;
  /** The link is down for good. */
  stopped: { cause: 'kicked' | 'refused'; reason: string | null };
  /** The tab is in view again, after a time in which its timers may have stood still. */
  woke: null;
  signInEnded: null;
}

/** The chess socket: logs in, notices when the link dies, and comes back. */
export class Connection {
  private readonly listeners = new Map<string, ((data: never) => void)[]>();
  private socket: WebSocket | null = null;
  private loggedIn = false;
  private stopped = false;
  private failures = 0;
  /** The one thing being waited for: a retry, a login, the next ping, or its answer. */
  private timer = 0;

  constructor(readonly watchOnly: boolean) {
    this.on('LoginResultS2C', result => {
      if (result.error) return this.stop({ cause: 'refused', reason: result.error });
      this.loggedIn = true;
      this.failures = 0;
      this.emit('ready', result);
    });
    this.on('KickS2C', ({ reason }) => this.stop({ cause: 'kicked', reason }));
  }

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

  /** False if the packet could not leave. */
  send<K extends keyof FromClient>(type: K, data: FromClient[K]): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    if (!this.loggedIn && type !== 'LoginC2S') return false;
    this.socket.send(JSON.stringify({ type, data }));
    return true;
  }

  private connect(): void {
    this.drop();
    const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/ws/chess/`);
    socket.onopen = () => this.send('LoginC2S', { extended: true, watchOnly: this.watchOnly });
    socket.onmessage = event => this.receive(event.data);
    socket.onclose = event => this.closed(event.code);
    this.socket = socket;
    this.after(LOGIN_WITHIN_MS, () => this.retry());
  }

  private receive(frame: string): void {
    const { type, data } = JSON.parse(frame);
    this.after(PING_EVERY_MS, () => this.ping());
    this.emit(type, data);
  }

  private ping(): void {
    this.send('PingC2S', {});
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

  private retry(): void {
    this.drop();
    // Jittered, so that a restarted server does not get the whole club in one instant.
    const delayMs = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 1.6 ** this.failures++);
    this.after(delayMs * (0.5 + Math.random() / 2), () => this.connect());
    this.emit('lost', null);
  }

  private stop(why: Events['stopped']): void {
    this.stopped = true;
    this.drop();
    this.emit('stopped', why);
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

  private emit<K extends keyof Events>(type: K, data: Events[K]): void {
    for (const listener of this.listeners.get(type) ?? []) listener(data as never);
  }
}
