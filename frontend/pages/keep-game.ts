// Keeps a chess player present on a page that has no chess socket of its own.

import { followOwnGame } from '../lobby/own-game';
import { wayBack } from '../lobby/way-back';
import { Connection } from '../socket/connection';

// The page's own script is in the head, so it has run by now.
if (!wayBack().hasAttribute('data-followed')) {
  const connection = new Connection(false);
  followOwnGame(connection);
  connection.open();
}
