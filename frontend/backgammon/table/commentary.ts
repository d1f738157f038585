import { announce } from '../../game/announcer';
import type { Prompt } from '../../game/panels';
import type { Sounds } from '../../game/sounds';
import { say } from '../../site/phrases';
import { hits, type Hop, moved } from '../core/board';
import { decider } from '../core/match';
import { legs } from './notation';
import { LOW_MS } from './players';
import type { Story } from './story';
import { describeEvent, describeGameResult, describeScore } from './wording';

/** What the page says to the ear: sounds for everyone, and words for a screen reader. */
export class Commentary {
  private news = '';
  private rated: boolean;
  private warned = false;
  private begun = false;

  constructor(
    private readonly story: Story,
    private readonly sounds: Sounds,
  ) {
    this.rated = !!story.ending;
  }

  /** The last of these hops, which follow event `n`. */
  hop(n: number, hops: readonly Hop[]): void {
    const { game } = this.story.after(n);
    const [seat, hop] = [game?.turn ?? 0, hops.at(-1)];
    if (game && hop) this.sounds.play(hits(moved(game.pos, seat, hops.slice(0, -1)), seat, hop) ? 'capture' : 'move');
  }

  /** `heard` if its hops have been sounded already. */
  event(n: number, heard: boolean): void {
    const { story, sounds } = this;
    this.begun = true;
    const event = story.event(n);
    const match = story.after(n);
    const { game } = match;
    const ownDecision = story.own !== null && decider(match) === story.own;
    // The prompt words these.
    const asks = ownDecision && game?.phase.endsWith('offered');
    if (event?.type !== 'forfeit' && !asks) announce(describeEvent(story, n));
    if (ownDecision && game?.phase === 'to-roll') announce(say('your_roll'));

    if (game?.result && event?.type !== 'forfeit') {
      const { headline, detail } = describeGameResult(story, game.result);
      announce(`${headline}. ${detail}. ${describeScore(story, match.score, story.header.matchLength)}`);
    }
    if (game?.result || match.result) sounds.play('end');
    else if (event?.type === 'newgame') sounds.play('start');
    else if (event && 'dice' in event) sounds.play('dice');
    else if (!heard) this.replay(n);
  }

  /** The sound of event `n`, if it moved anything. */
  replay(n: number): void {
    const event = this.story.event(n);
    const { game } = this.story.after(n - 1);
    if (event?.type === 'take') this.sounds.play('move');
    if (event?.type !== 'play' || !game || !event.hops.length) return;
    this.sounds.play(legs(game.pos, event.seat, event.hops).some(leg => leg.hit) ? 'capture' : 'move');
  }

  /** Call with each redrawing. `ratings` are the changes in words. */
  follow({ news, asks }: Prompt, ratings: string[]): void {
    const { own, ending, seat, length } = this.story;
    // A player who arrives after the opening roll, or reloads, is told where things stand.
    if (seat && length && !this.begun) this.event(length, true);
    if (news && news !== this.news) {
      announce(news);
      if (asks) this.sounds.play('offer');
    }
    this.news = news;
    if (ending && news && !this.rated) {
      this.rated = true;
      ratings.filter(Boolean).forEach(announce);
    }
    const time = own === null ? null : this.story.time(own);
    if (!this.warned && time?.running && time.reserveMs < LOW_MS) {
      this.warned = true;
      announce(say('low_time'));
      this.sounds.play('lowTime');
    }
  }
}
