import type { Color } from 'chessops/types';
import { announceNotices } from '../chess/announcer';
import { Chat } from '../chess/chat';
import { Game } from '../chess/game';
import { linkGame } from '../chess/link';
import { takeTypedMoves } from '../chess/move-box';
import { followRematch } from '../chess/rematch';
import { Table } from '../chess/table';
import { preparePresence } from '../lobby/presence';
import { embedded } from '../site/dom';
import type { Ending, GameState } from '../socket/packets';

const { state, ending, color, names } = embedded<{
  state: GameState;
  ending: Ending | null;
  color: Color | null;
  names: Record<Color, string>;
}>('game-data');

const connection = preparePresence(state.id);
const game = new Game(state, color, names);
if (ending) game.end(ending);
announceNotices();
followRematch(game, connection);
linkGame(game, connection);
takeTypedMoves(game);
new Table(game, connection);
if (document.querySelector('#chat')) new Chat(game, connection);
connection.open();
