import { passLinkOn } from '../backgammon/lobby/link';
import { GuestDoor } from '../lobby/guest-door';
import { Lists } from '../lobby/lists';
import { preparePresence } from '../lobby/presence';
import { QuickPairing } from '../lobby/quick-pairing';
import { listSeeks } from '../lobby/seek-list';
import { Seeks } from '../lobby/seeks';
import { type Purpose, TermsDialog } from '../lobby/terms-dialog';
import { findAll } from '../site/dom';

const connection = preparePresence();
const door = new GuestDoor(connection);
const seeks = new Seeks(connection);
const pairing = new QuickPairing(seeks, connection, door);
const dialog = new TermsDialog(connection, door);
listSeeks(seeks, connection, door);
new Lists(connection, opponent => dialog.open('invite', { opponent, rated: pairing.rated }));

for (const button of findAll('[data-purpose]')) {
  const purpose = button.dataset.purpose as Purpose;
  // A link is often for someone with no account.
  const rated = () => purpose !== 'link' && pairing.rated;
  button.addEventListener('click', () => dialog.open(purpose, { rated: rated() }));
}

const challenged = new URLSearchParams(location.search).get('challenge');
if (challenged !== null) {
  // Or coming back from the game would open the dialog again.
  history.replaceState(null, '', location.pathname);
  dialog.open('challenge', { opponent: challenged, rated: pairing.rated });
}

addEventListener('hashchange', passLinkOn);
if (!passLinkOn()) connection.open();
