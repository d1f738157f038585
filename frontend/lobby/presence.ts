import { find } from '../site/dom';
import { Connection } from '../socket/connection';
import { reportOn } from '../socket/notices';
import { Invites } from './invites';
import { followOwnGame } from './own-game';

/**
 * The page's connection, not yet open, with all that comes of being online on any page.
 * Invites to a rematch of `shownGameId` are left to the page, which hears them on the connection.
 */
export function preparePresence(shownGameId?: string): Connection {
  const connection = new Connection(find('#presence').dataset.login === 'nobody');
  reportOn(connection);
  followOwnGame(connection, { shownGameId });
  new Invites(connection, shownGameId);
  return connection;
}
