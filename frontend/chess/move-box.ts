import { find } from '../site/dom';
import { say } from '../site/phrases';
import { toast } from '../site/toasts';
import { focusBoard } from './focus';
import type { Game } from './game';
import { readMove } from './notation';

/** Plays the moves that are typed into the box, which only a player's page has. */
export function takeTypedMoves(game: Game): void {
  const form = document.querySelector<HTMLFormElement>('.move-box');
  if (!form) return;
  const input = find<HTMLInputElement>('input', form);

  game.onChange(() => {
    if (!game.ending || form.hidden) return;
    if (document.activeElement === input) focusBoard();
    form.hidden = true;
  });
  input.addEventListener('input', () => input.removeAttribute('aria-invalid'));
  form.addEventListener('submit', event => {
    event.preventDefault();
    const typed = input.value.trim();
    if (!typed) return;
    const refusal = play(game, typed);
    if (!refusal) return form.reset();
    toast(refusal, 'error');
    input.setAttribute('aria-invalid', 'true');
    input.select();
  });
}

/** Returns why not, if the move cannot be played. */
function play(game: Game, typed: string): string | undefined {
  if (!game.mayMove) return say(game.ending ? 'game_over' : 'not_your_turn');
  const { position } = game.line;
  const reading = readMove(position, typed);
  if ('uci' in reading) return void game.playOwn(reading.uci, game.thinkMs);
  const fault = reading.fault === 'illegal' && position.isCheck() ? 'in_check' : reading.fault;
  const choices = new Intl.ListFormat(document.documentElement.lang, { type: 'disjunction' }).format(reading.choices ?? []);
  return say(`typed_${fault}`, { typed, choices });
}
