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

export interface GameInfo {
  id: string;
  whitePlayer: UserInfo;
  blackPlayer: UserInfo;
  maxSecondsPerMove: number;
  spectatingEnabled: boolean;
  clock: TimeControl | null;
  variant: 'STANDARD' | 'CHESS960';
  fromPosition: boolean;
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
}

export interface Invite {
  initiator: string;
  gameInfo: GameInfo;
  expiresInMs: number;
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
  KickS2C: { reason: string | null };
  CreateGameResultS2C: { error: string | null };
  InviteS2C: Invite;
  InviteSentS2C: Invite;
  InviteClosedS2C: { gameId: string; reason: 'declined' | 'withdrawn' | 'expired' | 'busy' };
  StartGameS2C: { gameId: string };
  GameS2C: GameState;
  MoveResultS2C: { gameId: string | null; error: string | null; ply: number | null };
  MoveS2C: SentMove & { clocks: Clocks | null };
  DrawOfferS2C: { gameId: string; by: WireColor | null };
  AwayS2C: { gameId: string; color: WireColor; claimInMs: number };
  BackS2C: { gameId: string; color: WireColor };
  GameEndedS2C: Ending;
  ErrorS2C: { message: string };
}

type Nothing = Record<string, never>;

export interface FromClient {
  LoginC2S: { extended: true; watchOnly: boolean };
  CreateGameC2S: {
    requestedOpponent: string;
    ownColor: string;
    clock: TimeControl | null;
    maxSecondsPerMove: number;
    variant: GameInfo['variant'];
    initialFen: string | null;
    spectatingEnabled: boolean;
  };
  InviteResponseC2S: { gameId: string; accept: boolean };
  WithdrawInviteC2S: { gameId: string };
  SpectateGameC2S: { gameId: string };
  MoveC2S: SentMove;
  ResignC2S: Nothing;
  OfferDrawC2S: Nothing;
  DeclineDrawC2S: Nothing;
  ClaimC2S: { draw: boolean };
  PingC2S: Nothing;
}

export const colorOf = (color: WireColor) => (color === 'WHITE' ? 'white' : 'black');
