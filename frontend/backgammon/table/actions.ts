import { closeMoveBox, onTyped } from '../../game/move-box';
import { allow, find, findAll, isAllowed, setText } from '../../site/dom';
import { say } from '../../site/phrases';
import { toast } from '../../site/toasts';
import { allows } from '../core/match';
import type { Action, Level } from '../core/messages';
import type { Hand } from './hand';
import { readPlay } from './notation';
import type { Doubt } from './prompt';
import type { Story } from './story';

/** By the name of the button, which can also be typed. */
const DECISIONS = new Map<string, Action>([
  ['roll', { type: 'roll' }],
  ['double', { type: 'double' }],
  ['take', { type: 'take' }],
  ['pass', { type: 'pass' }],
  ['beaver', { type: 'beaver' }],
  ['accept', { type: 'resign-accept' }],
  ['decline', { type: 'resign-decline' }],
  ...([1, 2, 3] as Level[]).map((level): [string, Action] => [`resign-${level}`, { type: 'resign', level }]),
]);
/** Buttons that a quick player presses hard upon another tap, and that do no harm if repeated. */
const BRISK = ['roll', 'undo', 'done'];

/** What a player can do besides moving checkers: by button, by key or by typing. */
export class Actions {
  doubt: Doubt = null;
  /** Whether every event has been shown, so that a decision is made on what is known. */
  private free = false;

  constructor(
    private readonly story: Story,
    private readonly hand: Hand,
    rematch: () => void,
    private readonly changed: () => void,
  ) {
    const others: Record<string, () => void> = {
      undo: () => hand.undo(),
      done: () => hand.send(),
      'ask-resign': () => this.ask('resign'),
      'ask-abandon': () => this.ask('abandon'),
      abandon: () => {
        if (!story.seat?.abandon()) toast(say('offline'), 'error');
        this.ask(null);
      },
      rematch,
    };
    for (const button of findAll('[data-action]')) {
      const name = button.dataset.action ?? '';
      button.addEventListener('click', ({ detail }) => {
        // The later clicks of a double or triple click would land on whatever the first brought up.
        if ((detail > 1 && !BRISK.includes(name)) || !isAllowed(button)) return;
        if (DECISIONS.has(name)) this.decide(name);
        else others[name]?.();
      });
    }
    onTyped(typed => this.obey(typed));
  }

  /** What the turn needs next: a roll, or the end of the move. Returns why not, if neither can be. */
  proceed(): string | undefined {
    if (this.decide('roll') || this.hand.send()) return undefined;
    return this.hand.open ? this.hand.describeRest() : say('not_now');
  }

  show(free: boolean, ended: boolean): void {
    const { story, hand } = this;
    this.free = free;
    for (const link of findAll('#looking .file')) link.hidden = !story.ending || !!story.ending.aborted;
    if (!document.querySelector('#playing')) return;
    find('#playing').hidden = ended;
    find('#looking').hidden = !ended;
    if (ended) closeMoveBox();

    const button = (name: string) => find(`[data-action=${name}]`);
    const mayResign = this.may('resign-3');
    if (story.over || (this.doubt === 'resign' && !mayResign)) this.doubt = null;
    for (const name of ['roll', 'double']) button(name).hidden = !this.may(name);
    for (const name of ['resign-1', 'resign-2']) allow(button(name), this.may(name));
    button('beaver').hidden = !allows(story.ledger.match, story.own ?? 0, { type: 'beaver' });
    button('undo').hidden = !hand.open?.hops.length;
    button('done').hidden = !hand.open?.hops.length || !hand.open.complete;
    allow(button('ask-resign'), mayResign);
    allow(button('ask-abandon'), !!story.seat);
    allow(find('#looking [data-action=rematch]'), !!story.ending && story.rematch !== 'sent' && story.rematch !== 'seeking');
    for (const doubt of ['resign', 'abandon']) {
      setText(find('span', button(`ask-${doubt}`)), say(this.doubt === doubt ? 'play_on' : `ask_${doubt}`));
    }
  }

  private may(name: string): boolean {
    const action = DECISIONS.get(name);
    return this.free && !!action && !!this.story.seat?.may(action);
  }

  private decide(name: string): boolean {
    const action = DECISIONS.get(name);
    if (!action || !this.may(name)) return false;
    this.doubt = null;
    return this.story.act(action);
  }

  /** Asking again takes the question back. */
  private ask(doubt: Doubt): void {
    this.doubt = doubt === this.doubt ? null : doubt;
    this.changed();
  }

  /** Returns why not, if what was typed cannot be done. */
  private obey(typed: string): string | undefined {
    const word = typed.toLowerCase();
    if (!word || word === 'done') return this.proceed();
    if (word === 'undo') return this.hand.open?.hops.length ? void this.hand.undo() : say('not_now');
    if (word === 'resign') return this.may('resign-3') ? void this.ask('resign') : say('not_now');
    if (DECISIONS.has(word)) return this.decide(word) ? undefined : say('not_now');

    const draft = this.hand.open;
    if (!draft) return say(this.may('roll') ? 'roll_first' : 'not_now');
    const hops = readPlay(draft, typed);
    if (typeof hops === 'string') return `${say(`typed_${hops}`, { typed })} ${this.hand.describeRest()}`;
    // To type a whole move and press Enter is confirmation enough.
    if (draft.hops.length || draft.next(hops).length) return void this.hand.move(hops);
    return void this.story.act({ type: 'play', hops });
  }
}
