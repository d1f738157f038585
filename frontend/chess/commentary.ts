import { announce } from '../game/announcer';
import type { Prompt } from '../game/panels';
import { Sounds } from '../game/sounds';
import { say } from '../site/phrases';
import type { Game } from './game';
import type { Ply } from './line';
import { describeMove } from './wording';

export const soundOf = ({ after, captured }: Ply) => (after.isCheck() ? 'check' : captured ? 'capture' : 'move');

/** What the page says to the ear: sounds for everyone, and words for a screen reader. */
export class Commentary {
  private readonly sounds = new Sounds();
  private news = '';
  private over: boolean;
  private warned = false;
  private offers: Game['offers'] = {};

  constructor(private readonly game: Game) {
    this.over = game.ending !== null;
    const begins = !this.over && game.line.length < 2 && !game.line.plies.some(ply => ply.color === game.color);
    if (game.color && begins) this.sounds.play('start');
  }

  /** The move that led to this ply. `audible` if it is being played, and not just gone back to. */
  move(ply: number, audible: boolean): void {
    const played = this.game.line.at(ply);
    announce(played ? describeMove(played) : say('starting_position'));
    if (played && audible) this.sounds.play(soundOf(played));
  }

  takeback(): void {
    announce(say('taken_back'));
    this.sounds.play('move');
  }

  /** Call with each redrawing. `ratings` are the changes in words. */
  follow({ news, asks }: Prompt, ratings: string[]): void {
    const { color, ending, time, lowMs, offers } = this.game;
    if (news && news !== this.news) {
      announce(news);
      if (asks) this.sounds.play('offer');
    }
    this.news = news;

    // Null is the server's word that an offer is off. One that lapses is merely left out.
    for (const offer of ['draw', 'takeback'] as const) {
      if (color && this.offers[offer] && offers[offer] === null) announce(say(`no_${offer}`));
    }
    this.offers = { ...offers };

    if (ending && !this.over) {
      this.over = true;
      ratings.forEach(announce);
      this.sounds.play('end');
    }
    if (color && !this.warned && time.running === color && (time.remainingMs(color) ?? Infinity) < lowMs) {
      this.warned = true;
      announce(say('low_time'));
      this.sounds.play('lowTime');
    }
  }
}
