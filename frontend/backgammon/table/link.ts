import { gameUrl } from '../../lobby/games';
import { say } from '../../site/phrases';
import { noteInTitle } from '../../site/title';
import { other, type SeatNo, withSeat } from '../core/board';
import { Fault } from '../core/fault';
import type { Seat } from '../core/seat';
import type { Session } from '../core/session';
import type { Story } from './story';
import { watch } from './watching';

/** Keeps a player's story in step with their session, which does the signing. */
export function linkMatch(story: Story, own: SeatNo, session: Session): void {
  const opponent = other(own);
  const on: Session['on'] = (type, listener) =>
    session.on(type, data => {
      listener(data);
      story.changed();
    });
  const isOurs = (seat: Seat) => seat.ledger.header.matchId === story.header.matchId;
  const catchUp = ({ ledger }: Seat) => {
    story.extend(ledger.events);
    // The page came with a history, and the socket must not tell another.
    if (story.ledger.hashes[ledger.events.length] !== ledger.head) story.fault ??= new Fault('history');
  };
  const setRematch = (rematch: Story['rematch']) => {
    story.rematch = rematch;
    noteInTitle('invite', rematch === 'offered' ? say('rematch_title') : undefined);
  };

  on('seated', ({ seat, clocks, opponentHere, grace }) => {
    if (!isOurs(seat)) return location.assign(gameUrl(seat.ledger.header.matchId));
    story.seat = seat;
    catchUp(seat);
    if (clocks) story.readClocks(clocks);
    story.setAway(opponent, !opponentHere, grace);
  });
  on('event', ({ clocks }) => {
    if (!session.seat || !isOurs(session.seat)) return;
    catchUp(session.seat);
    story.readClocks(clocks);
  });
  on('opponent-left', ({ grace }) => story.setAway(opponent, true, grace));
  on('opponent-back', () => story.setAway(opponent, false));
  on('record', ({ rating }) => {
    if (!session.seat || !isOurs(session.seat)) return;
    catchUp(session.seat);
    story.ending = { aborted: null, ratings: rating.rated ? withSeat([rating.opponent, rating.opponent], own, rating.you) : [null, null] };
  });
  on('aborted', ({ reason }) => (story.ending ??= { aborted: reason, ratings: [null, null] }));
  on('mismatch', fault => (story.fault ??= fault));
  // The match ended unheard.
  on('unseated', () => watch(story));
  on('error', () => setRematch(null));
  on('lost', () => setRematch(null));
  on('rematch-offer', () => setRematch('offered'));
  on('rematch-sent', () => setRematch('sent'));
  on('seeking', () => setRematch('seeking'));
}
