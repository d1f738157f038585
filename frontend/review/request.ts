import { announce } from '../game/announcer';
import { find, setText } from '../site/dom';
import { say } from '../site/phrases';
import type { Report, Standing } from './report';

const POLL_MS = 1000;
const SLOW_POLL_MS = 5000;

/** The button that asks for a review, and the wait for it. */
export class ReviewRequest<Better> {
  private readonly section = find('#review');
  private readonly button = find('#ask-review');
  private readonly message = find('.review-wait p');
  private readonly bar = find<HTMLProgressElement>('.review-wait progress');
  private state: Standing<Better>['state'] = 'none';
  private busy = false;

  constructor(private readonly done: (report: Report<Better>, awaited: boolean) => void) {
    this.button.addEventListener('click', () => this.busy || void this.send('POST'));
    // A game that has ended before our eyes has no review yet.
    if ('ended' in this.section.dataset) void this.send('GET');
    else this.button.hidden = false;
  }

  private async send(method: 'GET' | 'POST'): Promise<void> {
    const { url = '' } = this.section.dataset;
    const { csrf = '' } = find('#notices').dataset;
    if (method === 'POST' && !csrf) return this.show({ state: 'refused', message: say('review_sign_in') }, true);
    this.busy = true;
    const standing = await fetch(url, { method, headers: { 'X-CSRFToken': csrf } })
      .then(response => response.json() as Promise<Standing<Better>>)
      .catch(() => null);
    this.busy = false;
    if (standing) return this.show(standing, method === 'POST');
    if (method === 'POST') return this.show({ state: 'refused', message: say('review_unreachable') }, true);
    if (this.state !== 'waiting') return this.show({ state: 'none' }, false);
    // The server may be restarting, and the review will go on.
    setText(this.message, say('review_reconnecting'));
    setTimeout(() => void this.send('GET'), SLOW_POLL_MS);
  }

  private show(standing: Standing<Better>, asked: boolean): void {
    const awaited = asked || this.state === 'waiting';
    const hadFocus = document.activeElement === this.button;
    const { state } = standing;
    this.state = state;
    this.section.hidden = state === 'none';
    this.button.hidden = state === 'waiting' || state === 'done';
    this.bar.hidden = state !== 'waiting';
    if (hadFocus && this.button.hidden) this.section.focus({ preventScroll: true });
    if (state === 'none') return;
    if (state === 'done') return this.done(standing.report, awaited);

    if (awaited && (asked || standing.message !== this.message.textContent)) announce(standing.message);
    setText(this.message, standing.message);
    if (state !== 'waiting') return;
    if (standing.total) this.bar.value = standing.examined / standing.total;
    setTimeout(() => void this.send('GET'), document.hidden ? SLOW_POLL_MS : POLL_MS);
  }
}
