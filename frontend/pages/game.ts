import { Game } from '../chess/game';
import { linkGame } from '../chess/link';
import { Table } from '../chess/table';
import { preparePresence } from '../lobby/presence';
import { embedded } from '../site/dom';
import type { Ending, GameState } from '../socket/packets';

const { state, ending, color } = embedded<{
  state: GameState;
  ending: Ending | null;
  color: 'white' | 'black' | null;
}>('game-data');

const connection = preparePresence(state.id);
const game = new Game(state, color);
if (ending) game.end(ending);
else linkGame(game, connection);
new Table(game, connection);

// Nobody, looking at a finished game, has nothing to hear.
if (!ending || !connection.watchOnly) connection.open();
