import { opposite } from 'chessops/util';
import { find, findAll, setText } from '../site/dom';
import { countdown } from '../site/duration';
import { say } from '../site/phrases';
import type { Game } from './game';
import { noticedAbsence } from './players';
import { describeResult, describeTurn } from './wording';

/** Shows the one thing that matters most now. Returns it as words to announce, if it is news. */
export function showPrompt(game: Game): string {
  const { ending, color, drawOfferBy } = game;
  if (ending) {
    const { headline, detail } = describeResult(game, ending);
    state(headline, detail);
    return `${headline}. ${detail}`;
  }

  const absence = color && noticedAbsence(game, opposite(color));
  const claimInMs = absence ? absence.claimableAt - performance.now() : Infinity;
  if (claimInMs <= 0 && !game.abortable) return find('p', reveal('claim')).textContent ?? '';
  if (color && drawOfferBy === opposite(color)) return find('p', reveal('draw')).textContent ?? '';
  if (absence) {
    const time = countdown(claimInMs);
    state(say('opponent_away'), say(game.abortable ? 'wait_or_abort' : 'claim_in', { time }));
    return say('opponent_away');
  }

  const offer = drawOfferBy ? say(drawOfferBy === color ? 'you_offered_draw' : `${drawOfferBy}_offers_draw`) : '';
  state(describeTurn(game), offer || (game.line.position.isCheck() ? say('check') : ''));
  return offer;
}

function state(headline: string, detail: string): void {
  const panel = reveal('state');
  setText(find('strong', panel), headline);
  setText(find('small', panel), detail);
}

function reveal(name: string): HTMLElement {
  for (const panel of findAll('[data-prompt]')) panel.hidden = panel.dataset.prompt !== name;
  return find(`[data-prompt=${name}]`);
}
