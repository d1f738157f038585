import { find, findAll } from '../site/dom';
import { say } from '../site/phrases';

/** Opens the arbiter's dialog for a board or a player, with the choices that fit that row. */
export function offerRulings(root: HTMLElement): void {
  // The second half of a double click would land on whatever the dialog has put there.
  for (const dialog of findAll('dialog.ruling')) {
    dialog.addEventListener('click', event => {
      if (event.detail > 1) event.preventDefault();
    });
  }
  root.addEventListener('click', ({ target }) => {
    const button = (target as Element).closest<HTMLElement>('[data-opens]');
    const row = button?.closest<HTMLElement>('[data-is]');
    if (!button || !row) return;
    const subject = button.dataset.opens ?? '';
    const dialog = find<HTMLDialogElement>(`#${subject}-dialog`);
    const traits = row.dataset.is?.split(' ') ?? [];
    const [white = '', black = ''] = findAll('.name', row).map(name => name.textContent ?? '');

    find<HTMLFormElement>('form', dialog).reset();
    find<HTMLInputElement>(`[name=${subject}]`, dialog).value = row.dataset[subject] ?? '';
    find('.refusal', dialog).textContent = '';
    for (const part of findAll('[data-if]', dialog)) {
      part.hidden = !part.dataset.if?.split(' ').some(trait => traits.includes(trait));
    }
    if (subject === 'board') {
      find('h2', dialog).textContent = say('board_title', { number: find('.number', row).textContent ?? '', white, black });
    } else {
      find('h2', dialog).textContent = white;
      find<HTMLInputElement>('[name=name]', dialog).value = white;
      offerRounds(find('[name=round]', dialog), find('.entrants', root).dataset);
    }
    dialog.showModal();
  });
}

function offerRounds(choice: HTMLElement, { firstRound, lastRound }: DOMStringMap): void {
  const length = Number(lastRound) - Number(firstRound) + 1;
  choice.replaceChildren(...Array.from({ length }, (_, index) => new Option(String(Number(firstRound) + index))));
}
