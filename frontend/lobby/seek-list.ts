import { find, isAllowed, setText, syncRows } from '../site/dom';
import { say } from '../site/phrases';
import type { Connection } from '../socket/connection';
import { request } from '../socket/notices';
import type { Seek } from '../socket/packets';
import { showDiagram } from './diagram';
import { describeOffer, describeRating, describeTerms, seekUrl } from './games';
import type { GuestDoor } from './guest-door';
import { showCount } from './lists';
import { showPerson } from './names';
import type { Seeks } from './seeks';
import { holdMovedButtons } from './settling';

/** The person's own seeks, to cancel, and then other people's, to accept. */
export function listSeeks(seeks: Seeks, connection: Connection, door: GuestDoor): void {
  const section = find('.seeks');
  const accept = door.guard('accept', (seekId: string) => request(connection, 'AcceptSeekC2S', { seekId }));
  const keyOf = (seek: Seek) => seek.seekId;

  const show = () => {
    const { own, others } = seeks;
    syncRows(find('.others', section), 'seek', others, keyOf, (row, seek) => {
      const offer = describeOffer(seek, seek.color && seek.color === 'BLACK');
      showPerson(row, seek.user);
      setText(find('.rating', row), describeRating(seek.rating));
      setText(find('p', row), offer);
      showDiagram(find('p', row), seek.initialFen, seek.color !== 'WHITE');
      const button = find('button', row);
      button.setAttribute('aria-label', say('accept_seek', { name: seek.user.username, terms: offer }));
      button.onclick = () => {
        if (isAllowed(button)) accept(seek.seekId);
      };
      // Only those with no account have this link, and they cannot play rated games.
      const signIn = row.querySelector<HTMLElement>('a.button');
      if (signIn) signIn.hidden = !seek.rated;
      button.hidden = !!signIn && seek.rated;
    });
    syncRows(find('.own', section), 'own-seek', own, keyOf, (row, seek) => {
      const link = find<HTMLAnchorElement>('a', row);
      link.href = seekUrl(seek.seekId);
      link.hidden = !seek.private;
      find('strong', row).hidden = seek.private;
      setText(find('p', row), describeOffer(seek, seek.color && seek.color === 'WHITE'));
      const button = find('button', row);
      button.setAttribute('aria-label', say('cancel_seek', { terms: describeTerms(seek) }));
      button.onclick = () => request(connection, 'CancelSeekC2S', { seekId: seek.seekId });
    });
    showCount(section, own.length + others.length);
  };
  seeks.onChange(() => holdMovedButtons(section, show));
}
