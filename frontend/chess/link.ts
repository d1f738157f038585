import type { Color } from 'chessops/types';
import { toast } from '../site/toasts';
import type { Connection } from '../socket/connection';
import { colorOf, type SentMove } from '../socket/packets';
import type { Game } from './game';

const STORAGE_KEY = 'unconfirmed-move';

/** Keeps a live game and the server in step. */
export function linkGame(game: Game, connection: Connection): void {
  const ours = (packet: { gameId: string }) => packet.gameId === game.id && !game.ending;
  const fetchState = () => {
    if (!game.ending) connection.send('SpectateGameC2S', { gameId: game.id });
  };

  // Each new state makes a new `unconfirmed`, so a move goes again until the server has it.
  let sent: SentMove | null = null;
  game.onChange(() => {
    if (game.unconfirmed === sent) return;
    sent = game.unconfirmed;
    store(sent);
    if (sent) connection.send('MoveC2S', sent);
  });
  const stored = recall();
  store(null);
  if (stored?.gameId === game.id && stored.ply === game.line.length + 1) game.playOwn(stored.uci);

  connection.on('ready', ({ user }) => {
    const playsElsewhere = user?.status === 'PLAYING' && user.gameId !== game.id;
    if (playsElsewhere && !game.color && !game.ending) connection.continueAsNobody();
    else fetchState();
  });
  connection.on('woke', fetchState);
  connection.on('GameS2C', state => {
    if (ours({ gameId: state.id })) game.reset(state);
  });
  connection.on('MoveS2C', move => {
    if (ours(move) && !game.hear(move)) fetchState();
  });
  connection.on('MoveResultS2C', ({ gameId, error, ply }) => {
    if (!game.unconfirmed || (gameId ?? game.id) !== game.id) return;
    if ((ply ?? game.unconfirmed.ply) !== game.unconfirmed.ply) return;
    if (!error) return game.confirmOwn();
    toast(error, 'error');
    game.retractOwn();
    fetchState();
  });
  connection.on('DrawOfferS2C', offer => {
    if (ours(offer)) game.setDrawOffer(offer.by && colorOf(offer.by));
  });
  connection.on('GameEndedS2C', ending => {
    if (ours(ending)) game.end(ending);
  });

  // Outlives a new state, which is followed by the same absence again.
  const awaySince: Partial<Record<Color, number>> = {};
  connection.on('AwayS2C', away => {
    if (!ours(away)) return;
    const color = colorOf(away.color);
    const now = performance.now();
    game.setAbsence(color, { since: (awaySince[color] ??= now), claimableAt: now + away.claimInMs });
  });
  connection.on('BackS2C', back => {
    if (!ours(back)) return;
    delete awaySince[colorOf(back.color)];
    game.setAbsence(colorOf(back.color), undefined);
  });
}

// A browser may forbid storage. Then a move survives a reconnection, but not a reload.

function store(move: SentMove | null): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(move));
  } catch {}
}

function recall(): SentMove | null {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? 'null');
  } catch {
    return null;
  }
}
