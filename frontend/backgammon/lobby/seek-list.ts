import { showCount } from '../../lobby/lists';
import { showName } from '../../lobby/names';
import { holdMovedButtons } from '../../lobby/settling';
import { copyLink } from '../../site/copying';
import { find, isAllowed, setText, syncRows } from '../../site/dom';
import { say } from '../../site/phrases';
import type { Desk } from './desk';
import { describeSeek, type Seeks } from './seeks';

/** The person's own seeks and links, to cancel, and then other people's seeks, to accept. */
export function listSeeks(seeks: Seeks, desk: Desk): void {
  const section = find('.seeks');
  const keyOf = (seek: { id: string }) => seek.id;
  const linksShown = new Set<string>();

  const show = () => {
    const { own, others } = seeks;
    syncRows(find('.others', section), 'seek', others, keyOf, (row, seek) => {
      const { id, name, matchLength, clock, rated } = seek;
      setText(find('.length', row), String(matchLength));
      showName(find('.name', row), { username: name, guest: !!seek.guest });
      find('.tag', row).hidden = !seek.guest;
      setText(find('.rating', row), seek.rating === null ? '' : String(Math.round(seek.rating)));
      setText(find('p', row), describeSeek(seek));
      const button = find('button', row);
      button.setAttribute('aria-label', say('accept_seek', { name, terms: describeSeek(seek) }));
      button.onclick = () => {
        if (isAllowed(button)) desk.ask({ join: id, terms: { matchLength, clock, rated } });
      };
    });
    syncRows(find('.own', section), 'own-seek', own, keyOf, (row, seek) => {
      row.classList.toggle('private', !!seek.invite);
      setText(find('p', row), describeSeek(seek));
      // The protocol has only the one way to cancel.
      setText(find('[value=cancel]', row), say(own.length > 1 ? 'cancel_all' : 'cancel'));
      find('[value=cancel]', row).onclick = () => desk.cancel();
      if (seek.invite) offerLink(row, seek.invite);
    });
    showCount(section, own.length + others.length);
  };

  seeks.onChange(() => {
    holdMovedButtons(section, show);
    const newLink = seeks.own.find(seek => seek.invite && !linksShown.has(seek.id));
    if (!newLink) return;
    linksShown.add(newLink.id);
    const row = find(`.own [data-key="${CSS.escape(newLink.id)}"]`, section);
    find('[value=copy]', row).focus({ preventScroll: true });
    row.scrollIntoView({ block: 'nearest' });
  });
}

function offerLink(row: HTMLElement, id: string): void {
  const field = find<HTMLInputElement>('input', row);
  // Set only once, or each new list would undo a selection.
  field.value ||= `${location.origin}/#c=${id}`;
  field.onclick = () => field.select();
  find('[value=copy]', row).onclick = () => copyLink(field);
}
