// A match as a value: the cube, the score and whose decision it is. Links and dice are ledger.ts's business.

import { at, BAR, CHECKERS, type Dice, isLegal, moved, OFF, other, type Pair, type Pos, type SeatNo, START, withSeat } from './board';
import { Fault } from './fault';
import type { Action, Header, Level, MatchEvent, MatchResult } from './messages';

export type Phase = 'opening' | 'to-roll' | 'to-move' | 'cube-offered' | 'resign-offered' | 'game-over' | 'match-over';

export interface GameResult {
  winner: SeatNo;
  points: number;
  how: 'single' | 'gammon' | 'backgammon' | 'pass' | 'resign';
}

export interface Game {
  pos: Pos;
  /** Null before the opening roll. It stays with a player whose offer awaits an answer. */
  turn: SeatNo | null;
  phase: Phase;
  /** Those still to be played. */
  dice: Dice | null;
  cube: { value: number; owner: SeatNo | null };
  pendingCube: number | null;
  cubeOfferedBy: SeatNo | null;
  resign: { by: SeatNo; level: Level } | null;
  /** The highest resignation declined in this turn, or 0. */
  declined: number;
  result: GameResult | null;
}

export interface Match {
  header: Header;
  eventCount: number;
  score: Pair<number>;
  gameNo: number;
  isCrawfordGame: boolean;
  crawfordPlayed: boolean;
  game: Game | null;
  /** Null until the match is over. */
  result: MatchResult | null;
}

const NO_OFFER = { pendingCube: null, cubeOfferedBy: null, resign: null };
const WINNERS_HOME = 18;

export function begin(header: Header): Match {
  return { header, eventCount: 0, score: [0, 0], gameNo: 0, isCrawfordGame: false, crawfordPlayed: false, game: null, result: null };
}

/** Whether the next game waits for both players' links. */
export const awaitsEntropy = ({ game, result }: Match) => !result && (!game || game.phase === 'game-over');

/** Who must act now, if anyone. */
export function decider({ game }: Match): SeatNo | null {
  if (game?.phase === 'to-roll' || game?.phase === 'to-move') return game.turn;
  const offerer = game?.cubeOfferedBy ?? game?.resign?.by ?? null;
  return offerer === null ? null : other(offerer);
}

/** Whether the rules let `seat` do this now. */
export function allows(match: Match, seat: SeatNo, action: Action): boolean {
  const { game, header } = match;
  if (!game || decider(match) !== seat) return false;
  const { phase, cube, dice } = game;
  const needs = header.matchLength - match.score[seat];
  switch (action.type) {
    case 'roll':
      return phase === 'to-roll';
    case 'play':
      return phase === 'to-move' && !!dice && isLegal(game.pos, seat, dice, action.hops);
    case 'double':
      return phase === 'to-roll' && cube.owner !== other(seat) && !match.isCrawfordGame && cube.value < needs;
    case 'take':
    case 'pass':
      return phase === 'cube-offered';
    case 'beaver':
      return phase === 'cube-offered' && header.beavers && seat !== game.turn && 2 * cube.value < needs;
    case 'resign':
      return (phase === 'to-roll' || phase === 'to-move') && action.level > game.declined;
    case 'resign-accept':
    case 'resign-decline':
      return phase === 'resign-offered';
  }
}

/** Throws a `Fault` if the rules refuse the event. */
export function after(match: Match, event: MatchEvent): Match {
  const next = match.result ? null : apply(match, event);
  if (!next) throw new Fault('rules', match.eventCount + 1);
  return { ...next, eventCount: match.eventCount + 1 };
}

function apply(match: Match, event: MatchEvent): Match | null {
  const { game, header, score } = match;
  if (event.type === 'newgame') return awaitsEntropy(match) && event.game === match.gameNo + 1 ? newGame(match) : null;
  if (event.type === 'forfeit') {
    const result = { winner: other(event.seat), score, reason: event.reason };
    return { ...match, result, game: game && { ...game, ...NO_OFFER, phase: 'match-over' } };
  }
  if (!game) return null;
  const changed = (changes: Partial<Game>): Match => ({ ...match, game: { ...game, ...changes } });
  if (event.type === 'open') {
    if (game.phase !== 'opening') return null;
    const { dice, ties } = event;
    const value = atMatchPoint(match) ? 1 : 2 ** Math.min(ties, header.autoDoubleCap);
    return changed({ phase: 'to-move', dice, turn: dice[0] > dice[1] ? 0 : 1, cube: { value, owner: null } });
  }

  const { seat } = event;
  const { value } = game.cube;
  if (!allows(match, seat, event)) return null;
  switch (event.type) {
    case 'roll':
      return changed({ phase: 'to-move', dice: event.dice });
    case 'play': {
      const pos = moved(game.pos, seat, event.hops);
      if (at(pos[seat], OFF) < CHECKERS) return changed({ pos, phase: 'to-roll', turn: other(seat), dice: null, declined: 0 });
      const loser = pos[other(seat)];
      if (loser[OFF]) return won(match, { ...game, pos }, { winner: seat, points: value, how: 'single' });
      const stranded = loser.slice(WINNERS_HOME, BAR + 1).some(Boolean);
      return won(match, { ...game, pos }, { winner: seat, points: (stranded ? 3 : 2) * value, how: stranded ? 'backgammon' : 'gammon' });
    }
    case 'double':
      return changed({ phase: 'cube-offered', pendingCube: 2 * value, cubeOfferedBy: seat });
    case 'beaver':
      return changed({ cube: { value: 2 * value, owner: seat }, pendingCube: 4 * value, cubeOfferedBy: seat });
    case 'take':
      // The cube goes to the player who was doubled, even if it is their beaver that is taken.
      return changed({ ...NO_OFFER, phase: 'to-roll', cube: { value: 2 * value, owner: seat === game.turn ? other(seat) : seat } });
    case 'pass':
      return won(match, game, { winner: other(seat), points: value, how: 'pass' });
    case 'resign':
      return changed({ phase: 'resign-offered', resign: { by: seat, level: event.level } });
    case 'resign-accept':
      return game.resign && won(match, game, { winner: seat, points: game.resign.level * value, how: 'resign' });
    case 'resign-decline':
      return game.resign && changed({ ...NO_OFFER, phase: game.dice ? 'to-move' : 'to-roll', declined: game.resign.level });
  }
}

const atMatchPoint = ({ score, header }: Match) => score.includes(header.matchLength - 1);

function newGame(match: Match): Match {
  const isCrawfordGame = match.header.matchLength > 1 && atMatchPoint(match) && !match.crawfordPlayed;
  const cube = { value: 1, owner: null };
  return {
    ...match,
    gameNo: match.gameNo + 1,
    isCrawfordGame,
    crawfordPlayed: match.crawfordPlayed || isCrawfordGame,
    game: { ...NO_OFFER, pos: START, turn: null, phase: 'opening', dice: null, cube, declined: 0, result: null },
  };
}

function won(match: Match, game: Game, result: GameResult): Match {
  const { winner, points } = result;
  const score = withSeat(match.score, winner, match.score[winner] + points);
  const over = score[winner] >= match.header.matchLength;
  return {
    ...match,
    score,
    game: { ...game, ...NO_OFFER, dice: null, phase: over ? 'match-over' : 'game-over', result },
    result: over ? { winner, score, reason: 'score' } : null,
  };
}
