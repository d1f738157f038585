import type { Connection } from '../socket/connection';
import type { WireColor } from '../socket/packets';
import { gameUrl, goToGame, whiteStarts } from './games';
import { showTurn, wayBack } from './way-back';

/** Goes to the person's game when it starts, unless the page `stays`. From any other page, shows the way back and when to take it. */
export function followOwnGame(connection: Connection, { shownGameId, stays }: { shownGameId?: string; stays?: boolean }): void {
  const link = wayBack();
  link.toggleAttribute('data-followed', !connection.watchOnly);
  let ownName: string | undefined;
  let ownId: string | null = null;
  let ownColor: WireColor | undefined;
  const show = (gameId: string | null) => {
    ownId = gameId;
    link.hidden = gameId === null || gameId === shownGameId;
    if (gameId) link.href = gameUrl(gameId);
    if (link.hidden) showTurn(false);
  };

  connection.on('ready', ({ user }) => {
    ownName = user?.username;
    if (user) show(user.status === 'PLAYING' ? user.gameId : null);
  });
  connection.on('GameS2C', ({ id, whitePlayer, initialFen, moves }) => {
    if (id !== ownId) return;
    ownColor = whitePlayer?.username === ownName ? 'WHITE' : 'BLACK';
    const whiteToMove = whiteStarts(initialFen) === (moves.length % 2 === 0);
    showTurn(whiteToMove === (ownColor === 'WHITE'));
  });
  connection.on('MoveS2C', ({ gameId, color }) => {
    if (gameId === ownId) showTurn(color !== ownColor);
  });
  connection.on('StartGameS2C', ({ gameId }) => (stays ? show(gameId) : goToGame(gameId)));
  connection.on('GameEndedS2C', ({ gameId }) => {
    if (gameId === ownId) show(null);
  });
}
