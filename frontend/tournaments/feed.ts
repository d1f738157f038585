import { find } from '../site/dom';
import { morph } from './morph';

const ANSWER_WITHIN_MS = 10_000;

/**
 * Keeps the page's `#event` as the server has it. The server answers 204 while nothing has
 * changed, and says how often to ask, which is less often in a large event.
 */
export class Feed {
  readonly root = find('#event');
  private readonly listeners: (() => void)[] = [];
  private timer = 0;
  private asking: AbortController | null = null;

  constructor() {
    document.addEventListener('visibilitychange', () => void this.refresh());
    this.later();
  }

  /** Calls `listener` now, and after each update. */
  follow(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  /** Shows another table of the same event. */
  async show(search: string): Promise<void> {
    history.replaceState(null, '', search);
    await this.reload();
  }

  async reload(): Promise<void> {
    delete this.root.dataset.version;
    await this.refresh();
  }

  async refresh(): Promise<void> {
    clearTimeout(this.timer);
    // An older answer must not land on top of a newer one.
    this.asking?.abort();
    if (document.hidden) return;
    const asking = (this.asking = new AbortController());
    this.timer = setTimeout(() => void this.refresh(), ANSWER_WITHIN_MS);
    const { source, version = '' } = this.root.dataset;
    try {
      const response = await fetch(`${source}${location.search}`, {
        headers: { 'X-Shown-Version': version },
        signal: asking.signal,
      });
      // The event is gone, or no longer this visitor's to see. Its page says which.
      if (response.status === 404 || response.redirected) return location.reload();
      if (response.status === 200) this.apply(await response.text());
      this.root.toggleAttribute('data-stale', !response.ok);
    } catch {
      if (asking.signal.aborted) return;
      this.root.toggleAttribute('data-stale', true);
    }
    this.later();
  }

  private apply(html: string): void {
    morph(this.root, find('#event', new DOMParser().parseFromString(html, 'text/html')));
    for (const listener of this.listeners) listener();
  }

  private later(): void {
    clearTimeout(this.timer);
    // Jittered, so that a room that opened the page together does not ask together.
    const delayMs = Number(this.root.dataset.paceMs) * (0.75 + Math.random() / 2);
    this.timer = setTimeout(() => void this.refresh(), delayMs);
  }
}
