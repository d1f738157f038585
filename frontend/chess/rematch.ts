import { gameUrl } from '../lobby/games';
import { say } from '../site/phrases';
import { noteInTitle } from '../site/title';
import { toast } from '../site/toasts';
import type { Connection } from '../socket/connection';
import type { Invite } from '../socket/packets';
import type { Game } from './game';

/** Follows the invite to play this game again, whichever player sent it. */
export function followRematch(game: Game, connection: Connection): void {
  const set = (rematch: Game['rematch']) => {
    if (rematch?.ours === false || game.rematch?.ours === false) {
      noteInTitle('invite', rematch?.ours === false ? say('rematch_title') : undefined);
    }
    game.setRematch(rematch);
  };
  const opened = (ours: boolean) => (invite: Invite) => {
    if (invite.rematchOf === game.id) set({ gameId: invite.gameInfo.id, ours });
  };

  connection.on('InviteS2C', opened(false));
  connection.on('InviteSentS2C', opened(true));
  connection.on('InviteClosedS2C', ({ gameId, reason }) => {
    if (gameId !== game.rematch?.gameId) return;
    const ownDoing = reason === (game.rematch.ours ? 'withdrawn' : 'declined');
    if (!ownDoing) toast(say(reason === 'declined' ? 'rematch_declined' : 'rematch_off'));
    set(null);
  });
  connection.on('CreateGameResultS2C', ({ error }) => {
    if (error) toast(error, 'error');
  });
  connection.on('ready', ({ user }) => {
    // It was accepted while the link was down. If it is still open, it follows the login.
    if (user?.gameId && user.gameId === game.rematch?.gameId) location.assign(gameUrl(user.gameId));
    set(null);
  });
}
