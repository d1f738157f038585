import type { Color } from 'chessops/types';
import { recall, remember } from '../site/memory';
import { toast } from '../site/toasts';
import type { Connection } from '../socket/connection';
import { colorOf, type SentMove } from '../socket/packets';
import type { Game } from './game';

const STORAGE_KEY = 'unconfirmed-move';

/** Keeps the game and the server in step. */
export function linkGame(game: Game, connection: Connection): void {
  const ours = (packet: { gameId: string }) => packet.gameId === game.id && !game.ending;
  // A finished game has nothing new to say, but this also joins its chat.
  const fetchState = () => connection.send('SpectateGameC2S', { gameId: game.id });

  // Each new state makes a new `unconfirmed`, so a move goes again until the server has it.
  let sent: SentMove | null = null;
  const turnAfter = (ply: number) => `${game.id} ${game.line.history(ply)}`;
  game.onChange(() => {
    if (game.unconfirmed === sent) return;
    sent = game.unconfirmed;
    if (sent) connection.send('MoveC2S', sent);
    remember('sessionStorage', STORAGE_KEY, sent && { turn: turnAfter(sent.ply - 1), uci: sent.uci });
  });
  const stored = recall<{ turn: string; uci: string }>('sessionStorage', STORAGE_KEY);
  remember('sessionStorage', STORAGE_KEY, null);
  if (stored?.turn === turnAfter(game.line.length)) game.playOwn(stored.uci, undefined);

  connection.on('ready', ({ user }) => {
    const playsElsewhere = user?.status === 'PLAYING' && user.gameId !== game.id;
    // That game began after this page was sent. The new page has a socket for each.
    if (playsElsewhere) location.reload();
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
    if (ours(offer)) game.setOffer('draw', offer.by && colorOf(offer.by));
  });
  connection.on('TakebackOfferS2C', offer => {
    if (ours(offer)) game.setOffer('takeback', offer.by && colorOf(offer.by));
  });
  connection.on('ClocksS2C', reading => {
    if (ours(reading)) game.setClocks(reading.clocks);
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
