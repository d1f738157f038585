import { Chessground } from '@lichess-org/chessground';
import type { Api } from '@lichess-org/chessground/api';
import type { Key } from '@lichess-org/chessground/types';
import { chessgroundDests, chessgroundMove } from 'chessops/compat';
import { makeBoardFen } from 'chessops/fen';
import type { Color } from 'chessops/types';
import { parseSquare, roleToChar, squareFile } from 'chessops/util';
import { find } from '../site/dom';
import type { Game } from './game';
import { PromotionPicker } from './promotion';

/** Shows one position of the game, and takes the player's moves. */
export class Board {
  private readonly ground: Api;
  private readonly picker = new PromotionPicker();
  private ply = 0;
  private orientation: Color = 'white';
  private shown = '';

  constructor(private readonly game: Game) {
    const element = find('.board > .cg-wrap');
    this.ground = Chessground(element, {
      addDimensionsCssVarsTo: find('.board'),
      ranksPosition: 'right',
      disableContextMenu: true,
      blockTouchScroll: true,
      animation: { enabled: false },
      movable: { free: false, events: { after: (from, to) => this.moved(from, to) } },
      premovable: { enabled: false },
      // Its layer for arrows sets a style attribute, which our Content-Security-Policy forbids.
      drawable: { enabled: false, visible: false },
    });
    // Chessground remembers where it is, and a message above it may have come or gone.
    for (const press of ['mousedown', 'touchstart']) {
      element.addEventListener(press, () => this.ground.state.dom.bounds.clear(), { capture: true, passive: true });
    }
  }

  show(ply: number, orientation: Color): void {
    const { line } = this.game;
    const position = line.positionAt(ply);
    const fen = makeBoardFen(position.board);
    const movable = this.game.mayMove && ply === line.length;
    // An offer or a resync must not disturb a piece in hand, or a promotion being chosen.
    const shown = [ply, fen, orientation, movable].join();
    if (shown === this.shown) return;

    const animated = this.shown !== '' && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    const last = line.at(ply);
    [this.ply, this.orientation, this.shown] = [ply, orientation, shown];
    this.picker.dismiss();
    if (!movable) this.ground.cancelMove();
    this.ground.set({
      fen,
      orientation,
      turnColor: position.turn,
      check: position.isCheck(),
      lastMove: last && chessgroundMove(last.move),
      animation: { enabled: animated, duration: 180 },
      movable: {
        color: movable ? position.turn : undefined,
        dests: movable ? chessgroundDests(position, { chess960: line.chess960 }) : new Map(),
      },
    });
  }

  private moved(from: Key, to: Key): void {
    const position = this.game.line.positionAt(this.ply);
    const promotes = position.board.pawn.has(parseSquare(from)!) && /[18]$/.test(to);
    if (!promotes) return this.play(from + to);
    this.picker.open(position.turn, squareFile(parseSquare(to)!), this.orientation, role => {
      if (role) this.play(from + to + roleToChar(role));
      else this.putBack();
    });
  }

  private play(uci: string): void {
    if (!this.game.playOwn(uci)) this.putBack();
  }

  private putBack(): void {
    this.shown = 'stale';
    this.show(this.ply, this.orientation);
  }
}
