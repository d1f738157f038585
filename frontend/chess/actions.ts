import { allow, find, findAll, isAllowed, setText } from '../site/dom';
import { say } from '../site/phrases';
import type { Connection } from '../socket/connection';
import { request } from '../socket/notices';
import type { Game } from './game';

const ARMED_MS = 4000;

/** What a player can do besides moving. */
export class Actions {
  private readonly resign = find('[data-action=resign]');
  /** What a second click will do. An abort must not turn into a resignation between the two. */
  private armed: 'abort' | 'resign' | null = null;
  private timer = 0;

  constructor(
    private readonly game: Game,
    connection: Connection,
  ) {
    const rematchId = () => game.rematch?.gameId ?? '';
    const actions: Record<string, () => void> = {
      draw: () => request(connection, 'OfferDrawC2S', {}),
      'decline-draw': () => request(connection, 'DeclineDrawC2S', {}),
      takeback: () => request(connection, 'OfferTakebackC2S', {}),
      'accept-takeback': () => request(connection, 'AnswerTakebackC2S', { accept: true }),
      'decline-takeback': () => request(connection, 'AnswerTakebackC2S', { accept: false }),
      'withdraw-takeback': () => request(connection, 'WithdrawTakebackC2S', {}),
      rematch: () => request(connection, 'RematchC2S', { gameId: game.id }),
      'decline-rematch': () => request(connection, 'InviteResponseC2S', { gameId: rematchId(), accept: false }),
      'withdraw-rematch': () => request(connection, 'WithdrawInviteC2S', { gameId: rematchId() }),
      'claim-win': () => request(connection, 'ClaimC2S', { draw: false }),
      'claim-draw': () => request(connection, 'ClaimC2S', { draw: true }),
      resign: () => {
        const confirmed = this.armed === this.wayOut;
        if (confirmed) request(connection, game.abortable ? 'AbortC2S' : 'ResignC2S', {});
        this.arm(confirmed ? null : this.wayOut);
      },
    };
    for (const button of findAll('[data-action]')) {
      button.addEventListener('click', () => {
        if (isAllowed(button)) actions[button.dataset.action ?? '']?.();
      });
    }
    this.resign.addEventListener('blur', () => this.arm(null));
  }

  show(): void {
    const { color, ending, abortable, offers, line, rematch, unconfirmed } = this.game;
    const playing = color !== null && !ending;
    find('#playing').hidden = !playing;
    find('#looking').hidden = playing;
    const hasMoved = line.plies.some((ply, index) => ply.color === color && index + 1 !== unconfirmed?.ply);
    const allowed = { draw: !abortable && !offers.draw, takeback: hasMoved && !offers.takeback, rematch: !rematch?.ours };
    for (const [action, may] of Object.entries(allowed)) {
      for (const button of findAll(`.actions [data-action=${action}]`)) allow(button, may);
    }
    const armed = this.armed === this.wayOut;
    setText(find('span', this.resign), say(`${this.wayOut}${armed ? '_confirm' : ''}`));
    this.resign.classList.toggle('danger', armed);
  }

  private get wayOut(): 'abort' | 'resign' {
    return this.game.abortable ? 'abort' : 'resign';
  }

  private arm(armed: Actions['armed']): void {
    this.armed = armed;
    clearTimeout(this.timer);
    if (armed) this.timer = setTimeout(() => this.arm(null), ARMED_MS);
    this.show();
  }
}
