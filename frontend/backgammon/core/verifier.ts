// Checks a finished match from its record alone. games/rules/backgammon/verifier.py does the same.

import { type Pair, type SeatNo, SEATS } from './board';
import { Fault } from './fault';
import { Ledger } from './ledger';
import type { MatchEvent, MatchRecord } from './messages';
import { checkRecord } from './shapes';
import { ackMessage, canonical, eventHash, eventMessage, isSigned, recordMessage } from './signing';

export interface Verdict {
  record: MatchRecord;
  checked: Ledger['checked'] & { signatures: number };
  /** The last event that each seat signed, or 0. */
  signedThrough: Pair<number>;
  /** Both signed the last event. */
  complete: boolean;
  /** The numbers of the actions that their authors' signatures do not cover. */
  unsigned: number[];
}

/**
 * Rejects with the first `Fault`. Whose server key it is, is for the caller to judge.
 * `pace` is awaited after each event, so that a page can stay alive through thousands of signatures.
 */
export async function verifyRecord(record: unknown, pace?: (share: number) => Promise<void> | void): Promise<Verdict> {
  checkRecord(record);
  const { header, events, acks, sigs } = record;
  const ledger = new Ledger(header, record.h0);
  // If the events were changed, the walk below can say which.
  const intact = events.reduce((hash, event) => eventHash(hash, event), record.h0) === record.head;
  if (intact && !isSigned(recordMessage(record), record.serverSig, header.server.pub)) throw new Fault('server_signature');

  let signatures = 1;
  const fits = (seat: SeatNo, message: Uint8Array, signature: string) => {
    const { pub } = header.players[seat];
    signatures++;
    return pub !== null && isSigned(message, signature, pub);
  };
  const endedInHandshake = events.length === 1 && events[0]?.type === 'forfeit';
  for (const seat of SEATS) {
    const ack = acks[seat];
    const excused = endedInHandshake || !header.players[seat].pub;
    if (ack ? !fits(seat, ackMessage(record.h0), ack) : !excused) throw new Fault('ack');
  }
  for (const [index, event] of events.entries()) {
    ledger.add(event);
    for (const seat of SEATS) {
      const signature = sigs[seat][index];
      if (signature && !fits(seat, eventMessage(ledger.head), signature)) throw new Fault('signature', event.n);
    }
    await pace?.((index + 1) / events.length);
  }
  if (!intact) throw new Fault('hash');
  if (canonical(record.result) !== canonical(ledger.match.result)) throw new Fault('result');

  const last = (seat: SeatNo) => sigs[seat].findLastIndex(Boolean) + 1;
  const signedThrough = [last(0), last(1)] as const;
  return {
    record,
    checked: { ...ledger.checked, signatures },
    signedThrough,
    complete: signedThrough.every(n => n === events.length),
    unsigned: events.filter(event => isAction(event) && event.n > signedThrough[event.seat]).map(event => event.n),
  };
}

/** A forfeit is the server's doing, unless the player gave up. */
function isAction(event: MatchEvent): event is MatchEvent & { seat: SeatNo } {
  return 'seat' in event && (event.type !== 'forfeit' || event.reason === 'resigned');
}
