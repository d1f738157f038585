// What travels on the backgammon socket. docs/backgammon-protocol.md defines it.

import type { Dice, Hop, Pair, SeatNo } from './board';

export type ClockMode = 'standard' | 'speed' | 'casual';
export type Difficulty = 'easy' | 'medium' | 'hard';
export type Level = 1 | 2 | 3;
export type ForfeitReason = 'resigned' | 'timeout' | 'disconnected' | 'adjudicated';

export interface Header {
  v: 1;
  dice: 'bg1';
  matchId: string;
  created: number;
  matchLength: number;
  beavers: boolean;
  autoDoubleCap: number;
  rated: boolean;
  clock: { mode: Exclude<ClockMode, 'casual'>; delay: number; reserve: number } | null;
  server: { pub: string; tip: string };
  players: Pair<{ pub: string | null; tip: string; bot: { engine: string; difficulty: Difficulty } | null }>;
}

/** What a player decides. The session adds the link to a roll. */
export type Action =
  | { type: 'roll' }
  | { type: 'play'; hops: readonly Hop[] }
  | { type: 'double' | 'take' | 'pass' | 'beaver' | 'resign-accept' | 'resign-decline' }
  | { type: 'resign'; level: Level };

export type MatchEvent = { n: number; ms: number } & (
  | { type: 'newgame'; game: number; x: Pair<string>; s: string }
  | { type: 'open'; dice: Dice; ties: number }
  | { type: 'roll'; seat: SeatNo; x: string; s: string; dice: Dice }
  | { type: 'forfeit'; seat: SeatNo; reason: ForfeitReason }
  | (Exclude<Action, { type: 'roll' }> & { seat: SeatNo })
);

export interface MatchResult {
  winner: SeatNo;
  score: Pair<number>;
  reason: 'score' | ForfeitReason;
}

export interface MatchRecord {
  v: 1;
  header: Header;
  h0: string;
  acks: Pair<string | null>;
  events: MatchEvent[];
  sigs: Pair<(string | null)[]>;
  head: string;
  result: MatchResult;
  serverSig: string;
}

/** In seconds, as they stood when sent. */
export interface Clocks {
  mode: ClockMode;
  delay: number;
  running: SeatNo | null;
  left: Pair<number>;
  delayLeft: number;
}

export interface Opponent {
  name: string;
  pub: string | null;
  bot: boolean;
  rating: number | null;
  guest?: boolean;
}

export interface Terms {
  matchLength: number;
  clock: ClockMode;
  rated: boolean;
  beavers: boolean;
  autoDoubleCap: number;
}

export interface SeekRequest extends Terms {
  private?: boolean;
  vsBot?: boolean;
  difficulty?: Difficulty;
}

export interface OpenSeek {
  id: string;
  name: string;
  guest?: boolean;
  rating: number | null;
  matchLength: number;
  cls: string;
  label: string;
  clock: ClockMode;
  rated: boolean;
  waiting: number;
}

interface Pairing {
  matchId: string;
  seat: SeatNo;
  opponent: Opponent;
  matchLength: number;
  clockLabel: string;
  rated: boolean;
}

interface RatingChange {
  before: number;
  after: number;
}

type Nothing = Record<never, never>;

export interface FromServer {
  welcome: {
    serverKey: string;
    challenge: string;
    dice: string;
    formats: { n: number; label: string; cls: string; clocks: { mode: ClockMode; label: string }[] }[];
    botEngine: string | null;
  };
  identity: { pub: string | null; verified: boolean; rating: number | null; note: string | null };
  lobby: { seeks: OpenSeek[]; online: number; playing: number };
  seeking: { id: string; matchLength: number; label: string; clock: ClockMode; invite: string | null };
  cancelled: Nothing;
  superseded: Nothing;
  'rematch-offer': { from: string };
  'rematch-sent': { matchLength: number; label: string; clock: ClockMode };
  /** With a `kind`, a moderator's notice. */
  error: { message: string; kind?: string; id?: number };
  matched: Pairing & { label: string };
  handshake: { header: Header; h0: string };
  'need-entropy': { game: number };
  /** It also has `state`, which this client works out for itself. */
  event: { ev: MatchEvent; hash: string; clocks: Clocks | null };
  'opponent-left': { grace: number };
  'opponent-back': Nothing;
  resume: Pairing & {
    header: Header;
    h0: string;
    lastLink: string;
    opponentHere: boolean;
    grace: number | null;
    needEntropy: boolean;
    hash: string;
    clocks: Clocks | null;
    events: MatchEvent[];
    acked: boolean;
  };
  record: { record: MatchRecord; rating: { rated: true; you: RatingChange; opponent: RatingChange } | { rated: false } };
  aborted: { reason: string; resumable?: boolean };
}

export interface FromClient {
  hello: { name: string; pub: string; sig: string; tip: string; resumable: true };
  seek: SeekRequest;
  join: { id: string };
  cancel: Nothing;
  rematch: Nothing;
  lobby: Nothing;
  ack: { sig: string };
  entropy: { x: string };
  action: { action: Action & { x?: string }; expect: number };
  sig: { n: number; sig: string };
  abandon: Nothing;
}

export type Send = <K extends keyof FromClient>(type: K, fields: FromClient[K]) => boolean;
