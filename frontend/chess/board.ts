import { Chessground } from '@lichess-org/chessground';
import type { Api } from '@lichess-org/chessground/api';
import type { Key } from '@lichess-org/chessground/types';
import { chessgroundDests, chessgroundMove } from 'chessops/compat';
import { makeBoardFen } from 'chessops/fen';
import type { Color, Role, SquareName } from 'chessops/types';
import { makeSquare, parseSquare, roleToChar, squareFile } from 'chessops/util';
import { announce } from '../game/announcer';
import { find } from '../site/dom';
import { say } from '../site/phrases';
import type { Playable } from './game';
import type { Ply } from './line';
import { showMaterial } from './material';
import { PromotionPicker } from './promotion';
import { Squares } from './squares';
import { describePiece } from './wording';

const brush = (key: string, color: string) => ({ key, color, opacity: 1, lineWidth: 10 });
/** Deep enough to stand out on a green board. */
const BRUSHES = {
  green: brush('g', '#075e1c'),
  red: brush('r', '#c0281c'),
  blue: brush('b', '#0b4fa8'),
  yellow: brush('y', '#f08c00'),
};

/** A review's better move: as an arrow beside the move that was played, or made in its place. */
export interface Advice {
  better: Ply;
  made: boolean;
}

/** Shows one position of the game, and takes the player's moves and premoves. */
export class Board {
  private readonly ground: Api;
  private readonly picker = new PromotionPicker();
  private readonly squares: Squares;
  private ply = 0;
  private orientation: Color = 'white';
  private shown = '';
  private fen = '';
  private advised = false;
  /** What a premoved pawn is to become. `premove` is chessground's own pair, so no later one is it. */
  private promised: { premove: Key[]; role: Role } | undefined;

  constructor(private readonly game: Playable) {
    const element = find('.board > .cg-wrap');
    this.ground = Chessground(element, {
      addDimensionsCssVarsTo: find('.board'),
      ranksPosition: 'right',
      disableContextMenu: true,
      blockTouchScroll: true,
      animation: { enabled: false },
      movable: { free: false, events: { after: (from, to) => this.moved(from, to) } },
      drawable: { brushes: BRUSHES },
      premovable: { events: { set: () => this.premoved(), unset: () => this.showPromise() } },
    });
    this.squares = new Squares(game.color ?? 'white', { touch: square => this.touch(square), letGo: () => this.letGo() });
    const pressed = () => {
      // Chessground remembers where it is, and a message above it may have come or gone.
      this.ground.state.dom.bounds.clear();
      // It also keeps the focus from moving, and the arrow keys should go back to the moves.
      document.querySelector<HTMLElement>('.squares :focus, .chat :placeholder-shown:focus')?.blur();
    };
    for (const press of ['mousedown', 'touchstart']) element.addEventListener(press, pressed, { capture: true, passive: true });
  }

  show(ply: number, orientation: Color, advice: Advice | null = null): void {
    const { line, color, ending, mayMove } = this.game;
    const last = advice?.made ? advice.better : line.at(ply);
    const position = last?.after ?? line.positionAt(ply);
    const fen = makeBoardFen(position.board);
    const player = color && !ending && ply === line.length ? color : undefined;
    // An offer or a resync must not disturb a piece in hand, or a promotion being chosen.
    const shown = [ply, fen, orientation, player, advice?.better.uci].join();
    if (shown === this.shown) return;

    const animated = this.shown !== '' && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    // A premove waits for the opponent's move, and for nothing else.
    const sameTurn = ply === this.ply && fen === this.fen;
    if (!player || !(sameTurn || (mayMove && ply === this.ply + 1))) this.ground.cancelPremove();
    if (!player) this.ground.cancelMove();
    if (!this.premove || orientation !== this.orientation) this.dropPromotion();
    const shapes = sameTurn ? this.ground.state.drawable.shapes : [];
    [this.ply, this.orientation, this.shown, this.fen] = [ply, orientation, shown, fen];
    this.ground.set({
      fen,
      orientation,
      turnColor: position.turn,
      check: position.isCheck(),
      lastMove: last && chessgroundMove(last.move),
      animation: { enabled: animated, duration: 180 },
      drawable: { shapes },
      movable: {
        color: player,
        dests: player && mayMove ? chessgroundDests(position, { chess960: line.chess960 }) : new Map(),
      },
    });
    if (advice || this.advised) this.showAdvice(advice);
    this.squares.show(position.board, orientation);
    showMaterial(position.board);
  }

  /** Plays the premove, if there is one and its turn has come. */
  playPremove(thinkMs: number | undefined): void {
    const { premove, game } = this;
    if (!premove || !game.mayMove) return;
    const [from, to] = premove;
    const role = this.promisedRole;
    const legal = this.ground.state.movable.dests?.get(from)?.includes(to);
    if (legal && this.promotes(from, to) && !role) return; // the piece is still being chosen
    this.ground.cancelPremove();
    this.picker.dismiss();
    if (!legal || !game.playOwn(from + to + (role ? roleToChar(role) : ''), thinkMs)) announce(say('premove_dropped'));
  }

  private get premove(): [Key, Key] | undefined {
    return this.ground.state.premovable.current;
  }

  private get promisedRole(): Role | undefined {
    return this.premove && this.promised?.premove === this.premove ? this.promised.role : undefined;
  }

  private promotes(from: Key, to: Key): boolean {
    return this.game.line.positionAt(this.ply).board.pawn.has(parseSquare(from)!) && /[18]$/.test(to);
  }

  private pick(to: Key, answer: (role: Role | null) => void): void {
    this.picker.open(this.game.color!, squareFile(parseSquare(to)!), this.orientation, answer);
  }

  private dropPromotion(): void {
    if (this.picker.isOpen) this.ground.cancelPremove();
    this.picker.dismiss();
  }

  private moved(from: Key, to: Key): void {
    if (!this.promotes(from, to)) return this.play(from + to);
    this.pick(to, role => (role ? this.play(from + to + roleToChar(role)) : this.putBack()));
  }

  private premoved(): void {
    const { premove } = this;
    if (!premove) return;
    const [from, to] = premove;
    this.showPromise();
    if (!this.promotes(from, to)) return announce(say('premove', { from, to }));
    this.pick(to, role => {
      if (!role) return this.letGo();
      this.promised = { premove, role };
      this.showPromise();
      announce(say('premove', { from, to }));
      this.playPremove(this.game.thinkMs);
    });
  }

  private showPromise(): void {
    const { premove, promisedRole: role } = this;
    this.ground.setAutoShapes(premove && role ? [{ orig: premove[1], piece: { color: this.game.color!, role } }] : []);
  }

  private showAdvice(advice: Advice | null): void {
    const move = advice?.better.move;
    this.advised = !!move;
    this.ground.setAutoShapes(move ? [{ orig: makeSquare(move.from), dest: makeSquare(move.to), brush: 'blue' }] : []);
  }

  private play(uci: string): void {
    if (!this.game.playOwn(uci, this.game.thinkMs)) this.putBack();
  }

  private putBack(): void {
    this.shown = 'stale';
    this.show(this.ply, this.orientation);
    announce(say('move_cancelled'));
  }

  private touch(square: SquareName): void {
    const { state } = this.ground;
    const { ending, color } = this.game;
    if (!state.movable.color) return announce(say(ending ? 'game_over' : color ? 'earlier_position' : 'only_watching'));
    const from = state.selected;
    if (from === square) return this.letGo();
    const targets = (key: Key) => (this.game.mayMove ? state.movable.dests?.get(key) : state.premovable.dests) ?? [];
    if (from && targets(from).includes(square)) return this.ground.selectSquare(square);

    const piece = state.pieces.get(square);
    if (piece?.color !== color) return announce(from ? say('cannot_go', { from, to: square }) : say('not_your_piece', { square }));
    this.ground.selectSquare(square);
    const squares = [...targets(square)].sort().join(', ');
    announce(say(squares ? 'picked_up' : 'cannot_move', { piece: describePiece(piece), square, squares }));
  }

  private letGo(): void {
    if (!this.premove && !this.ground.state.selected) return;
    this.ground.cancelMove();
    announce(say('move_cancelled'));
  }
}
