import { find } from '../site/dom';
import type { Connection } from '../socket/connection';
import { gameUrl } from './games';

/** Goes to the person's game when it starts, and offers the way back while it lasts. */
export function followOwnGame(connection: Connection, shownGameId?: string): void {
  const link = find<HTMLAnchorElement>('#return');
  let ownId: string | null = null;
  const show = (gameId: string | null) => {
    ownId = gameId;
    link.hidden = gameId === null || gameId === shownGameId;
    if (gameId) link.href = gameUrl(gameId);
  };

  connection.on('ready', ({ user }) => {
    if (user) show(user.status === 'PLAYING' ? user.gameId : null);
  });
  connection.on('StartGameS2C', ({ gameId }) => location.assign(gameUrl(gameId)));
  connection.on('GameEndedS2C', ({ gameId }) => {
    if (gameId === ownId) show(null);
  });
}
