import { find, findAll, setText } from '../site/dom';
import { say } from '../site/phrases';
import type { Connection } from '../socket/connection';
import { request } from '../socket/notices';
import type { Game } from './game';

const ARMED_MS = 4000;

/** What a player can do besides moving. */
export class Actions {
  private readonly resign = find('[data-action=resign]');
  private armed = false;
  private timer = 0;

  constructor(
    private readonly game: Game,
    connection: Connection,
  ) {
    const actions: Record<string, () => void> = {
      draw: () => request(connection, 'OfferDrawC2S', {}),
      decline: () => request(connection, 'DeclineDrawC2S', {}),
      'claim-win': () => request(connection, 'ClaimC2S', { draw: false }),
      'claim-draw': () => request(connection, 'ClaimC2S', { draw: true }),
      resign: () => {
        if (this.armed) request(connection, 'ResignC2S', {});
        this.arm(!this.armed);
      },
    };
    for (const button of findAll('[data-action]')) {
      button.addEventListener('click', () => actions[button.dataset.action ?? '']?.());
    }
    this.resign.addEventListener('blur', () => this.arm(false));
  }

  show(): void {
    const { color, ending, abortable, drawOfferBy } = this.game;
    const playing = color !== null && !ending;
    find('#playing').hidden = !playing;
    find('#looking').hidden = playing;
    find<HTMLButtonElement>('#playing [data-action=draw]').disabled = abortable || drawOfferBy !== null;
    setText(find('span', this.resign), say(`${abortable ? 'abort' : 'resign'}${this.armed ? '_confirm' : ''}`));
    this.resign.classList.toggle('danger', this.armed);
  }

  private arm(armed: boolean): void {
    this.armed = armed;
    clearTimeout(this.timer);
    if (armed) this.timer = setTimeout(() => this.arm(false), ARMED_MS);
    this.show();
  }
}
