import { closeMoveBox, onTyped } from '../game/move-box';
import { either, say } from '../site/phrases';
import type { Playable } from './game';
import { readMove } from './notation';

export function takeTypedMoves(game: Playable): void {
  onTyped(typed => (typed ? play(game, typed) : undefined));
  game.onChange(() => {
    if (game.ending) closeMoveBox();
  });
}

/** Returns why not, if the move cannot be played. */
function play(game: Playable, typed: string): string | undefined {
  if (!game.mayMove) return say(game.ending ? 'game_over' : 'not_your_turn');
  const { position } = game.line;
  const reading = readMove(position, typed);
  if ('uci' in reading) return void game.playOwn(reading.uci, game.thinkMs);
  const fault = reading.fault === 'illegal' && position.isCheck() ? 'in_check' : reading.fault;
  const choices = either(reading.choices ?? []);
  return say(`typed_${fault}`, { typed, choices });
}
