import { type Dice, type Hop, moved, other, type Pair, pips, type Pos, type SeatNo, SEATS } from '../backgammon/core/board';
import { Board } from '../backgammon/table/board';
import { Hand } from '../backgammon/table/hand';
import { readPlay, writePlay } from '../backgammon/table/notation';
import { followPointer } from '../backgammon/table/pointer';
import { Points } from '../backgammon/table/points';
import { lay, trace } from '../backgammon/table/scene';
import { type Cast, COLORS, describeHops, describeOwner, describePosition, describeScore } from '../backgammon/table/wording';
import { announce } from '../game/announcer';
import { keepingFocus } from '../game/focus';
import { bindKeys } from '../game/keys';
import { closeMoveBox, onTyped } from '../game/move-box';
import { MoveList } from '../game/move-list';
import { Sounds } from '../game/sounds';
import { create, find, setText } from '../site/dom';
import { say } from '../site/phrases';
import { type Daily, onceKnown, showDaily, submit, tell } from './desk';

interface Card {
  id: string;
  date: string;
  pos: Pos;
  turn: SeatNo;
  dice: Dice;
  cube: { value: number; owner: SeatNo | null };
  score: Pair<number>;
  matchLength: number;
}

interface Answer {
  hops: Hop[];
  loss: number;
  count: number;
  yours: boolean;
}

export interface Sheet extends Daily {
  puzzle: Card;
  yours: { hops: Hop[]; correct: boolean; loss: number; best: Hop[]; answers: Answer[] } | null;
}

const equity = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 3 }).format;

/** The backgammon puzzle's page. Once it is answered, the sheet lists every play, the best first. */
export class Table {
  private readonly board = new Board(() => this.draw());
  private readonly list = new MoveList(rank => this.goTo(rank));
  private readonly sounds = new Sounds();
  private readonly card: Card;
  private readonly cast: Cast;
  private readonly hand: Hand;
  private readonly points: Points;
  private readonly offer: (hops: Hop[]) => void;
  private near: SeatNo;
  /** Of the play on the board, from 1. 0 is the position as it was set. */
  private rank = 0;
  private sending = false;

  constructor(private sheet: Sheet) {
    this.card = sheet.puzzle;
    this.near = this.card.turn;
    this.cast = { own: this.card.turn, names: [say('white'), say('black')] };
    const player = { own: this.card.turn, seat: { pending: null }, act: () => this.done() };
    this.hand = new Hand(player, this.sounds, () => this.draw());
    this.points = new Points(this.cast, this.hand);
    this.offer = onceKnown(this.card.id, (hops: Hop[]) => void this.send(hops));
    followPointer(this.board, this.hand);
    this.listen();
    this.listAnswers();
    this.draw();
  }

  private get answers(): Answer[] {
    return this.sheet.yours?.answers ?? [];
  }

  private get pos(): Pos {
    const { pos, turn } = this.card;
    return moved(pos, turn, this.hand.draft?.hops ?? this.answers[this.rank - 1]?.hops ?? []);
  }

  private listen(): void {
    const { hand, cast, card } = this;
    const flip = () => {
      this.near = other(this.near);
      this.draw();
    };
    bindKeys(name => this.list.step(name), flip, {
      ' ': () => {
        if (!this.done() && hand.open) announce(hand.describeRest());
      },
      Escape: () => hand.letGo(),
      c: () => announce(`${describeScore(cast, card.score, card.matchLength)} ${describeOwner(cast, card.cube)}`),
      p: () => announce(`${describePosition(cast, this.pos, card.turn)} ${hand.describeRest()}`),
      s: () => hand.swap(),
      u: () => hand.undo(),
    });
    find('[data-action=undo]').addEventListener('click', () => hand.undo());
    find('[data-action=done]').addEventListener('click', () => this.done());
    onTyped(typed => this.obey(typed));
  }

  /** Returns why not, if what was typed cannot be done. */
  private obey(typed: string): string | undefined {
    const { hand } = this;
    const draft = hand.open;
    const word = typed.toLowerCase();
    if (!draft) return say('not_now');
    if (!word || word === 'done') return this.done() ? undefined : hand.describeRest();
    if (word === 'undo') return void hand.undo();
    const hops = readPlay(draft, typed);
    if (typeof hops === 'string') return `${say(`typed_${hops}`, { typed })} ${hand.describeRest()}`;
    // As in a match, to type a whole move and press Enter is confirmation enough.
    const whole = !draft.hops.length;
    hand.move(hops);
    if (whole) this.done();
    return undefined;
  }

  /** False if the play is not complete. */
  private done(): boolean {
    const draft = this.hand.open;
    if (draft?.complete) this.offer(draft.hops);
    return !!draft?.complete;
  }

  private async send(hops: Hop[]): Promise<void> {
    this.sending = true;
    this.draw();
    const answered = await submit<Sheet>(this.card, hops);
    this.sending = false;
    if (answered) {
      this.sheet = answered;
      this.sounds.play(answered.yours?.correct ? 'start' : 'end');
      this.listAnswers();
    }
    this.draw();
  }

  private listAnswers(): void {
    if (!this.sheet.yours) return;
    closeMoveBox();
    this.rank = 1;
    this.answers.forEach((answer, index) => {
      const button = create('button', 'answer');
      button.append(create('span', 'play', this.write(answer.hops)));
      if (answer.yours) button.append(create('span', 'tag', say('yours')));
      if (answer.count) button.append(create('span', 'count', `×${answer.count}`));
      button.append(create('b', '', index ? `−${equity(answer.loss)}` : say('best')));
      button.title = this.describe(answer);
      this.list.list.appendChild(create('li')).append(create('span', '', String(index + 1)));
      this.list.add(button);
    });
  }

  private goTo(rank: number): void {
    if (rank === this.rank) return;
    this.rank = rank;
    const answer = this.answers[rank - 1];
    announce(answer ? this.describe(answer) : say('starting_position'));
    this.draw();
  }

  private write(hops: Hop[]): string {
    return writePlay(this.card.pos, this.card.turn, hops);
  }

  private describe({ hops, loss, count }: Answer): string {
    const worth = loss ? say('loses', { loss: equity(loss) }) : say('is_best');
    return `${describeHops(this.card.pos, this.card.turn, hops)}. ${worth} ${say('chosen_by', { count })}`;
  }

  private draw(): void {
    const { card, hand, near } = this;
    const { turn, dice } = card;
    const { yours } = this.sheet;
    hand.follow(yours ? null : { ...card, phase: 'to-move' }, !this.sending);
    const { pos } = this;
    const cube = { ...card.cube, offeredTo: null };
    const scene = { pos, dice: lay(dice, turn, false, hand.draft), thrower: turn, thrownBy: 0, cube, crawford: false, trace: trace(card.pos, pos, turn) };

    const page = find('.game');
    page.dataset.orientation = COLORS[near];
    if (yours) page.dataset.verdict = yours.correct ? 'solved' : 'missed';
    keepingFocus(() => {
      this.board.show({ scene, near, reader: turn, hints: hand.hints });
      this.points.show(pos, this.board.layout, near, turn);
      find('[data-action=undo]').hidden = !hand.open?.hops.length;
      find('[data-action=done]').hidden = !hand.open?.complete;
      this.list.mark(this.rank);
    });
    for (const seat of SEATS) {
      const strip = find(`.player.${COLORS[seat]}`);
      setText(find('.chip', strip), String(card.score[seat]));
      setText(find('.limit', strip), say('standing', { score: card.score[seat], length: card.matchLength, pips: pips(pos[seat]) }));
    }
    showDaily(this.sheet);
    this.prompt();
  }

  private prompt(): void {
    const { yours } = this.sheet;
    const dice = say('dice', { high: Math.max(...this.card.dice), low: Math.min(...this.card.dice) });
    if (!yours) return tell(say('find_play', { dice }), say('first_counts'));
    const best = this.write(yours.best);
    if (yours.correct) tell(say('solved'), say('leads_by', { best, lead: equity(this.answers[1]?.loss ?? 0) }));
    else tell(say('missed'), say('instead', { played: this.write(yours.hops), loss: equity(yours.loss), best }));
  }
}
