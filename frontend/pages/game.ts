import type { Color } from 'chessops/types';
import { Chat } from '../chess/chat';
import { Game } from '../chess/game';
import { linkGame } from '../chess/link';
import { takeTypedMoves } from '../chess/move-box';
import { followRematch } from '../chess/rematch';
import { Table } from '../chess/table';
import { announceNotices } from '../game/announcer';
import { preparePresence } from '../lobby/presence';
import { embedded } from '../site/dom';
import { toast } from '../site/toasts';
import { Connection } from '../socket/connection';
import type { Ending, GameState } from '../socket/packets';

const { state, ending, color, names, binding, playsElsewhere } = embedded<{
  state: GameState;
  ending: Ending | null;
  color: Color | null;
  names: Record<Color, string>;
  binding: boolean;
  playsElsewhere: boolean;
}>('game-data');

const connection = preparePresence(state.id);
// A player's socket hears only their own game, and keeps them present at it. A second one watches.
const watcher = playsElsewhere ? new Connection(true) : null;
watcher?.on('ErrorS2C', ({ message }) => toast(message, 'error'));
const game = new Game(state, color, names, binding);
if (ending) game.end(ending);
announceNotices();
followRematch(game, connection);
linkGame(game, watcher ?? connection);
takeTypedMoves(game);
new Table(game, connection);
if (document.querySelector('#chat')) new Chat(game, watcher ?? connection);
connection.open();
watcher?.open();
