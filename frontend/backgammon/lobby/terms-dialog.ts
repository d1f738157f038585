import { find, findAll } from '../../site/dom';
import { say } from '../../site/phrases';
import type { ClockMode, Difficulty } from '../core/messages';
import type { Session } from '../core/session';
import type { Desk } from './desk';
import { wantsRated } from './quick-pairing';

/** Where the terms of a custom seek, a private link or a match with the computer are chosen. */
export function offerTermsDialog(session: Session, desk: Desk): void {
  const dialog = find<HTMLDialogElement>('#terms-dialog');
  const form = find<HTMLFormElement>('form', dialog);
  const field = (name: string) => find<HTMLInputElement>(`[name=${name}]`, form);
  let purpose = '';

  for (const button of findAll('[data-purpose]')) {
    button.addEventListener('click', () => {
      purpose = button.dataset.purpose ?? '';
      find('h2', form).textContent = say(`${purpose}_title`);
      find('[type=submit]', form).textContent = say(`${purpose}_submit`);
      for (const fields of findAll<HTMLFieldSetElement>('[data-for]', form)) {
        fields.hidden = fields.disabled = !fields.dataset.for?.split(' ').includes(purpose);
      }
      // A link is often for someone with no account.
      field('rated').checked = purpose === 'seek' && wantsRated();
      // The last terms are kept, so the unusual ones must not be out of sight.
      find<HTMLDetailsElement>('details', form).open = field('beavers').checked || !field('auto_doubles').checked;
      dialog.showModal();
      find('fieldset:enabled [type=radio]:checked', form).focus();
    });
  }
  find('[value=cancel]', form).addEventListener('click', () => dialog.close());

  form.addEventListener('submit', event => {
    event.preventDefault();
    const answers = new FormData(form);
    const terms = {
      matchLength: Number(answers.get('length')),
      clock: answers.get('clock') as ClockMode,
      rated: answers.has('rated'),
      beavers: answers.has('beavers'),
      autoDoubleCap: Number(answers.get('auto_doubles')),
    };
    const against = purpose === 'computer' ? { vsBot: true, difficulty: String(answers.get('level')).toLowerCase() as Difficulty } : { private: purpose === 'link' };
    dialog.close();
    desk.askWith(form, { seek: { ...terms, ...against } });
  });

  session.on('welcome', ({ botEngine }) => {
    if (botEngine !== null) return;
    const way = find<HTMLButtonElement>('[data-purpose=computer]');
    way.disabled = true;
    find('small', way).textContent = say('no_computer');
  });
}
