import { opposite } from 'chessops/util';
import { ask, panel, type Prompt, state } from '../game/panels';
import { countdown } from '../site/duration';
import { say } from '../site/phrases';
import type { Game } from './game';
import { noticedAbsence } from './players';
import { describeResult, describeTurn } from './wording';

/** Shows the one thing that matters most now. */
export function showPrompt(game: Game): Prompt {
  const { ending, color, offers, rematch } = game;
  if (rematch) return rematch.ours ? { news: panel('rematch-sent') } : ask('rematch');
  if (ending) {
    const { headline, detail } = describeResult(game, ending);
    state(headline, detail);
    return { news: `${headline}. ${detail}` };
  }

  const opponent = color && opposite(color);
  const absence = opponent && noticedAbsence(game, opponent);
  const claimInMs = absence ? absence.claimableAt - performance.now() : Infinity;
  if (claimInMs <= 0 && !game.abortable) return ask('claim');
  if (opponent && offers.takeback === opponent) return ask('takeback');
  if (opponent && offers.draw === opponent) return ask('draw');
  if (color && offers.takeback === color) return { news: panel('takeback-sent') };
  if (absence) {
    const time = countdown(claimInMs);
    state(say('opponent_away'), say(game.abortable ? 'wait_or_abort' : 'claim_in', { time }));
    return { news: say('opponent_away') };
  }

  let news = offers.takeback ? say(`${offers.takeback}_asks_takeback`) : '';
  if (offers.draw) news = say(offers.draw === color ? 'you_offered_draw' : `${offers.draw}_offers_draw`);
  state(describeTurn(game), news || (game.line.position.isCheck() ? say('check') : ''));
  return { news };
}
