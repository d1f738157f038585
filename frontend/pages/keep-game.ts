// Keeps a chess player present on a page that has no chess socket of theirs.

import { followOwnGame } from '../lobby/own-game';
import { wayBack } from '../lobby/way-back';
import type { Keep } from '../site/own-seat';
import { Connection } from '../socket/connection';

export const keep: Keep = (_seat, justArrived) => {
  if (wayBack().hasAttribute('data-followed')) return;
  const connection = new Connection(false);
  // A tab that only heard of the game from another may hold a half-filled form.
  followOwnGame(connection, { stays: !justArrived() });
  connection.open();
};
