import { find, findAll } from '../site/dom';
import { say } from '../site/phrases';
import type { Connection } from '../socket/connection';
import type { FromClient, Proposal, TimeControl } from '../socket/packets';

/** Where the terms of an invite are chosen. It stays open until the server takes them. */
export class InviteDialog {
  private readonly dialog = find<HTMLDialogElement>('#invite-dialog');
  private readonly form = find<HTMLFormElement>('form', this.dialog);
  private readonly submit = find<HTMLButtonElement>('[type=submit]', this.form);
  private readonly more = find<HTMLDetailsElement>('details', this.form);
  private opponent = '';

  constructor(connection: Connection) {
    this.form.addEventListener('change', () => this.revealFields());
    this.form.addEventListener('submit', event => {
      event.preventDefault();
      if (!connection.send('CreateGameC2S', this.terms())) return this.settle(say('offline'));
      this.submit.disabled = true;
    });
    this.more.addEventListener('toggle', () => {
      if (this.more.open) this.scrollToEnd();
    });
    find('[value=cancel]', this.form).addEventListener('click', () => this.dialog.close());
    connection.on('CreateGameResultS2C', ({ error }) => {
      this.settle(error);
      if (!error) this.dialog.close();
    });
    connection.on('lost', () => {
      if (this.submit.disabled) this.settle(say('offline'));
    });
  }

  open(opponent: string): void {
    this.opponent = opponent;
    find('h2', this.dialog).textContent = say('invite_name', { name: opponent });
    this.settle(null);
    this.revealFields();
    // The last invite's terms are kept, so the unusual ones must not be out of sight.
    const { initialFen, variant, spectatingEnabled } = this.terms();
    this.more.open = initialFen !== null || variant !== 'STANDARD' || !spectatingEnabled;
    this.dialog.showModal();
    find('[name=time]:checked', this.form).focus();
  }

  private settle(error: string | null): void {
    this.submit.disabled = false;
    find('.refusal', this.form).textContent = error;
    if (error) this.scrollToEnd();
  }

  private scrollToEnd(): void {
    this.dialog.scrollTo({ top: this.dialog.scrollHeight });
  }

  /** Hidden fields are disabled too, so that they are neither validated nor read. */
  private revealFields(): void {
    const time = new FormData(this.form).get('time');
    for (const fields of findAll<HTMLFieldSetElement>('[data-for-time]', this.form)) {
      fields.hidden = fields.disabled = fields.dataset.forTime !== time;
    }
  }

  private terms(): FromClient['CreateGameC2S'] {
    const data = new FormData(this.form);
    return {
      requestedOpponent: this.opponent,
      ownColor: data.get('color') as Proposal['ownColor'],
      clock: chosenClock(data),
      maxSecondsPerMove: Number(data.get('per_move')),
      variant: data.has('chess960') ? 'CHESS960' : 'STANDARD',
      initialFen: String(data.get('fen')).trim() || null,
      spectatingEnabled: data.has('spectators'),
    };
  }
}

function chosenClock(data: FormData): TimeControl | null {
  const time = String(data.get('time'));
  if (time === 'none' || time === 'per-move') return null;
  const [minutes, increment] = time === 'custom' ? [data.get('minutes'), data.get('increment')] : time.split('+');
  return { initial: Math.round(Number(minutes) * 60), increment: Number(increment) };
}
