// The part of docs/chess-protocol.md that the pages use.

export type WireColor = 'WHITE' | 'BLACK';

export interface UserInfo {
  username: string;
  status: 'ONLINE' | 'PLAYING' | 'SPECTATING' | 'OFFLINE';
  gameId: string | null;
  gamesWon: number;
  gamesLost: number;
  gamesDrawn: number;
  guest: boolean;
}

export interface TimeControl {
  initial: number;
  increment: number;
}

export type Speed = 'BULLET' | 'BLITZ' | 'RAPID' | 'CLASSICAL';
export type Difficulty = 'EASY' | 'MEDIUM' | 'HARD';
export type ChatRoom = 'PLAYERS' | 'SPECTATORS';

export interface Rating {
  value: number;
  provisional: boolean;
}

/** What a game and a seek have in common. */
export interface Terms {
  maxSecondsPerMove: number;
  spectatingEnabled: boolean;
  clock: TimeControl | null;
  rated: boolean;
  variant: 'STANDARD' | 'CHESS960';
  fromPosition: boolean;
  initialFen: string | null;
  speed: Speed;
}

export interface GameInfo extends Terms {
  id: string;
  /** Null for the computer. */
  whitePlayer: UserInfo | null;
  blackPlayer: UserInfo | null;
  difficulty: Difficulty | null;
  whiteRating: Rating | null;
  blackRating: Rating | null;
}

export interface Seek extends Terms {
  seekId: string;
  user: UserInfo;
  rating: Rating | null;
  /** The seeker's. Null for random. */
  color: WireColor | null;
  private: boolean;
}

/** Terms as a client asks for them. */
export interface Proposal {
  ownColor?: WireColor | 'RANDOM';
  clock?: TimeControl | null;
  maxSecondsPerMove?: number;
  variant?: Terms['variant'];
  initialFen?: string | null;
  spectatingEnabled?: boolean;
  rated?: boolean;
}

export interface Clocks {
  white: number;
  black: number;
  running: WireColor | null;
  moveLimit: number | null;
}

export interface GameState extends GameInfo {
  initialFen: string;
  moves: string[];
  clocks: Clocks | null;
}

export interface Ending {
  gameId: string;
  result: '1-0' | '0-1' | '1/2-1/2' | '*';
  reason: string;
  clocks: Clocks | null;
  repeatedPlies: number[];
  /** What the mover had left after each ply. */
  moveClocks: (number | null)[];
  ratings: { white: RatingChange; black: RatingChange } | null;
}

export interface RatingChange {
  before: number;
  after: number;
}

export interface ChatLine {
  id: number;
  username: string;
  text: string;
}

export interface Invite {
  initiator: string;
  gameInfo: GameInfo;
  expiresInMs: number;
  rematchOf: string | null;
}

export interface SentMove {
  gameId: string;
  ply: number;
  uci: string;
}

export interface FromServer {
  LoginResultS2C: { error: string | null; user: UserInfo | null };
  UserListS2C: UserInfo[];
  GamesS2C: GameInfo[];
  SeeksS2C: Seek[];
  CountsS2C: { online: number; playing: number };
  SeekResultS2C: { seekId: string | null; error: string | null };
  SeekPostedS2C: Seek;
  SeekClosedS2C: { seekId: string; reason: 'withdrawn' | 'expired' | 'busy' };
  KickS2C: { reason: string | null };
  CreateGameResultS2C: { gameId: string | null; error: string | null; gameInfo: GameInfo | null };
  InviteS2C: Invite;
  InviteSentS2C: Invite;
  InviteClosedS2C: { gameId: string; reason: 'declined' | 'withdrawn' | 'expired' | 'busy' };
  StartGameS2C: { gameId: string };
  GameS2C: GameState;
  MoveResultS2C: { gameId: string | null; error: string | null; ply: number | null };
  MoveS2C: SentMove & { color: WireColor; san: string; clocks: Clocks | null };
  DrawOfferS2C: { gameId: string; by: WireColor | null };
  TakebackOfferS2C: { gameId: string; by: WireColor | null };
  ClocksS2C: { gameId: string; clocks: Clocks | null };
  ChatS2C: ChatLine & { gameId: string; room: ChatRoom };
  ChatHistoryS2C: { gameId: string; room: ChatRoom; lines: ChatLine[] };
  AwayS2C: { gameId: string; color: WireColor; claimInMs: number };
  BackS2C: { gameId: string; color: WireColor };
  GameEndedS2C: Ending;
  PongS2C: unknown;
  NoticeS2C: { kind: string; id: number; message: string };
  ErrorS2C: { message: string };
}

type Nothing = Record<string, never>;

export interface FromClient {
  LoginC2S: { extended: true; watchOnly: boolean };
  CreateGameC2S: Proposal & ({ requestedOpponent: string } | { cpuOpponent: true; difficulty: Difficulty });
  SeekC2S: Proposal & { private?: boolean };
  AcceptSeekC2S: { seekId: string };
  CancelSeekC2S: { seekId: string };
  RematchC2S: { gameId: string };
  InviteResponseC2S: { gameId: string; accept: boolean };
  WithdrawInviteC2S: { gameId: string };
  SpectateGameC2S: { gameId: string };
  MoveC2S: SentMove & { thinkMs?: number };
  ResignC2S: Nothing;
  AbortC2S: Nothing;
  OfferTakebackC2S: Nothing;
  AnswerTakebackC2S: { accept: boolean };
  WithdrawTakebackC2S: Nothing;
  ChatC2S: { text: string };
  OfferDrawC2S: Nothing;
  DeclineDrawC2S: Nothing;
  ClaimC2S: { draw: boolean };
  PingC2S: Nothing;
}

export const colorOf = (color: WireColor) => (color === 'WHITE' ? 'white' : 'black');
