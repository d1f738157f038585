// Keeps a chess player present on a page that has no socket of its own.

import { followOwnGame } from '../lobby/own-game';
import { Connection } from '../socket/connection';

if (!document.querySelector('#presence')) {
  const connection = new Connection(false);
  followOwnGame(connection);
  connection.open();
}
