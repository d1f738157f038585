import { announce } from '../../game/announcer';
import type { Sounds } from '../../game/sounds';
import { both, either, say } from '../../site/phrases';
import { at, BAR, type Hop } from '../core/board';
import type { Game } from '../core/match';
import type { Seat } from '../core/seat';
import type { Hints } from './board';
import { Draft } from './draft';
import { legs } from './notation';
import type { Story } from './story';
import { describeHops, placeName } from './wording';

/** The player's own move while they make it, by whatever means. Indices are in their numbering. */
export class Hand {
  /** Of this turn. It outlasts a resignation that is declined. */
  draft: Draft | null = null;
  chosen: number | null = null;
  private enabled = false;

  constructor(
    private readonly story: Pick<Story, 'own' | 'act'> & { seat: Pick<Seat, 'pending'> | null },
    private readonly sounds: Sounds,
    private readonly changed: () => void,
  ) {}

  /** The draft, if it may be changed now. */
  get open(): Draft | null {
    return this.enabled ? this.draft : null;
  }

  get hints(): Hints | null {
    const { open, chosen } = this;
    if (!open) return null;
    return { movable: this.movable, chosen, targets: chosen === null ? new Map() : open.targets(chosen) };
  }

  get movable(): number[] {
    return [...new Set(this.open?.next().map(hop => hop.from))].sort((a, b) => b - a);
  }

  /** `free` if the board shows this game as it stands, and the player may act. */
  follow(game: Pick<Game, 'pos' | 'turn' | 'dice' | 'phase'> | null, free: boolean): void {
    const { own, seat } = this.story;
    const dice = seat && game?.turn === own && game.phase !== 'match-over' ? game.dice : null;
    if (!game || own === null || !dice) this.draft = null;
    else if (this.draft?.dice !== dice) this.draft = new Draft(game.pos, own, dice);
    // A play sent before a reload is still on its way.
    if (seat?.pending?.type === 'play' && this.draft?.next().length) this.draft.add(seat.pending.hops.slice(this.draft.hops.length));
    this.enabled = free && game?.phase === 'to-move';
    if (!this.enabled) this.chosen = null;
  }

  /** Picks a checker up, or puts down the one in hand. A second touch plays the first die. */
  touch(index: number): void {
    const { open, chosen } = this;
    if (!open) return announce(say('not_now'));
    if (chosen !== null) {
      const route = index === chosen ? open.routes(chosen)[0] : open.targets(chosen).get(index);
      if (route) return this.move(route);
    }
    this.choose(index);
  }

  choose(index: number): void {
    const { open } = this;
    if (!open) return;
    const targets = [...open.targets(index).keys()].reverse();
    const place = placeName(index);
    const own = open.pos[open.seat];
    if (targets.length) announce(say('picked_up', { place, targets: either(targets.map(placeName)) }));
    else if (this.chosen !== null) announce(say('cannot_go', { from: placeName(this.chosen), place }));
    else announce(say(!at(own, index) ? 'no_checker' : index !== BAR && at(own, BAR) ? 'enter_first' : 'cannot_move', { place }));
    this.chosen = targets.length ? index : null;
    this.changed();
  }

  /** Ends a drag. Anywhere that the checker cannot go, it goes back. */
  drop(index: number | null): void {
    const route = this.chosen !== null && index !== null && this.open?.targets(this.chosen).get(index);
    if (route) this.move(route);
    else this.letGo();
  }

  letGo(): void {
    this.chosen = null;
    this.changed();
  }

  move(hops: Hop[]): void {
    const { open } = this;
    if (!open) return;
    const { pos, seat } = open;
    open.add(hops);
    this.sounds.play(legs(pos, seat, hops).some(leg => leg.hit) ? 'capture' : 'move');
    announce(`${describeHops(pos, seat, hops)}. ${this.describeRest()}`);
    this.letGo();
  }

  undo(): void {
    if (!this.open?.hops.length) return;
    this.open.undo();
    this.sounds.play('move');
    announce(`${say('undone')} ${this.describeRest()}`);
    this.letGo();
  }

  swap(): void {
    if (!this.open) return;
    this.open.swap();
    announce(this.describeRest());
    this.changed();
  }

  /** False if the play is not complete. */
  send(): boolean {
    return !!this.open && this.story.act({ type: 'play', hops: this.open.hops });
  }

  describeRest(): string {
    const { draft } = this;
    if (!draft) return '';
    if (draft.complete) return say(draft.hops.length ? 'move_complete' : 'no_move');
    return say('to_play', { dice: both(draft.left.map(String)) });
  }
}
