import { create, find, findAll } from '../site/dom';
import { say } from '../site/phrases';
import { toast } from '../site/toasts';
import type { Connection } from '../socket/connection';
import type { Difficulty, UserInfo } from '../socket/packets';
import { seekUrl } from './games';
import type { GuestDoor } from './guest-door';
import { type Answers, answersOf, fillIn, proposalOf } from './terms-form';

/** An invite is to someone picked from the list, and a challenge to a name that is typed. */
export type Purpose = 'invite' | 'challenge' | 'seek' | 'link' | 'computer';

/** Where the terms of any game are chosen. It stays open until the server takes them. */
export class TermsDialog {
  private readonly dialog = find<HTMLDialogElement>('#terms-dialog');
  private readonly form = find<HTMLFormElement>('form', this.dialog);
  private readonly submit = find<HTMLButtonElement>('[type=submit]', this.form);
  private readonly more = find<HTMLDetailsElement>('details', this.form);
  private readonly opponent = find<HTMLInputElement>('[name=opponent]', this.form);
  /** Only accounts have it. */
  private readonly rated = this.form.querySelector<HTMLInputElement>('[name=rated]');
  private purpose: Purpose = 'seek';
  private people: UserInfo[] = [];
  private ownName: string | undefined;
  private awaitsAnswer = false;

  constructor(
    private readonly connection: Connection,
    door: GuestDoor,
  ) {
    this.form.addEventListener('input', () => this.revealFields());
    this.form.addEventListener('submit', event => {
      event.preventDefault();
      if (!connection.watchOnly) return connection.onceTried(() => this.send());
      const answers = answersOf(this.form);
      door.expect('terms', { purpose: this.purpose, answers });
      door.enterAs(answers.guest_name ?? '');
    });
    door.resume('terms', ({ purpose, answers }: { purpose: Purpose; answers: Answers }) => {
      fillIn(this.form, answers);
      this.open(purpose, { opponent: answers.opponent });
      this.send();
    });
    this.more.addEventListener('toggle', () => {
      if (this.more.open) this.scrollToEnd();
    });
    find('[value=cancel]', this.form).addEventListener('click', () => this.dialog.close());

    connection.on('ready', ({ user }) => (this.ownName = user?.username));
    connection.on('UserListS2C', people => (this.people = people));
    connection.on('CreateGameResultS2C', ({ error }) => this.hear(error));
    connection.on('SeekResultS2C', ({ seekId, error }) => {
      if (seekId && this.awaitsAnswer && this.purpose === 'link') location.assign(seekUrl(seekId));
      this.hear(error);
    });
    connection.on('lost', () => {
      if (this.awaitsAnswer) this.settle(say('offline'));
    });
  }

  open(purpose: Purpose, { opponent = '', rated }: { opponent?: string; rated?: boolean } = {}): void {
    this.purpose = purpose;
    this.opponent.value = opponent;
    if (this.rated && rated !== undefined) this.rated.checked = rated;
    find('h2', this.dialog).textContent = say(`${purpose}_title`, { name: opponent });
    this.submit.textContent = say(`${purpose}_submit`);
    this.settle(null);
    this.suggestOpponents();
    this.revealFields();
    // The last terms are kept, so the unusual ones must not be out of sight.
    const { initialFen, variant, spectatingEnabled } = proposalOf(answersOf(this.form));
    this.more.open = initialFen !== null || variant !== 'STANDARD' || !spectatingEnabled;
    this.dialog.showModal();
    if (purpose === 'challenge' && !opponent) this.opponent.focus();
    else find('fieldset:enabled [type=radio]:checked', this.form).focus();
  }

  private send(): void {
    const { connection, purpose } = this;
    const answers = answersOf(this.form);
    const terms = proposalOf(answers);
    const sent =
      purpose === 'seek' || purpose === 'link'
        ? connection.send('SeekC2S', { ...terms, private: purpose === 'link' })
        : purpose === 'computer'
          ? connection.send('CreateGameC2S', { ...terms, cpuOpponent: true, difficulty: answers.level as Difficulty })
          : connection.send('CreateGameC2S', { ...terms, requestedOpponent: this.opponent.value.trim() });
    if (sent) this.awaitsAnswer = this.submit.disabled = true;
    else this.settle(say('offline'));
  }

  private hear(error: string | null): void {
    // Such as the answer to a click on the pairing grid, which has nowhere else to show.
    if (error && !(this.awaitsAnswer && this.dialog.open)) toast(error, 'error');
    if (!this.awaitsAnswer) return;
    this.settle(error);
    if (error) this.submit.focus();
    else this.dialog.close();
  }

  private settle(error: string | null): void {
    this.awaitsAnswer = this.submit.disabled = false;
    find('.refusal', this.form).textContent = error;
    if (error) this.scrollToEnd();
  }

  private scrollToEnd(): void {
    this.dialog.scrollTo({ top: this.dialog.scrollHeight });
  }

  private suggestOpponents(): void {
    const free = this.people.filter(person => person.status !== 'PLAYING' && person.username !== this.ownName);
    find('datalist', this.form).replaceChildren(...free.map(person => create('option', '', person.username)));
  }

  /** Hidden fields are disabled too, so that they are neither validated nor read. */
  private revealFields(): void {
    const { time = '', fen = '' } = answersOf(this.form);
    for (const fields of findAll<HTMLFieldSetElement>('[data-for]', this.form)) {
      const cases = fields.dataset.for?.split(' ') ?? [];
      fields.hidden = fields.disabled = !cases.includes(time) && !cases.includes(this.purpose);
    }
    // An invite's opponent is not asked for, but must be read.
    if (this.purpose === 'invite') find<HTMLFieldSetElement>('[data-for=challenge]', this.form).disabled = false;
    if (!this.rated) return;
    const name = this.opponent.value.trim().toLowerCase();
    const withGuest = this.people.some(person => person.guest && person.username.toLowerCase() === name);
    this.rated.disabled = withGuest || !!fen.trim();
    if (this.rated.disabled) this.rated.checked = false;
  }
}
