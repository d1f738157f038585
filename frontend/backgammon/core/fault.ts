/** Each has its sentence in games/views/backgammon_phrases.py. */
export type FaultKind =
  | 'too_large'
  | 'not_json'
  | 'shape'
  | 'header'
  | 'terms'
  | 'second_match'
  | 'numbering'
  | 'hash'
  | 'history'
  | 'server_signature'
  | 'signature'
  | 'ack'
  | 'link'
  | 'undue_link'
  | 'dice'
  | 'rules'
  | 'not_ours'
  | 'result'
  | 'time';

/** Something the server said, or a record holds, that fails a check. */
export class Fault extends Error {
  constructor(
    readonly kind: FaultKind,
    /** The event at fault, if it is one. */
    readonly n: number | null = null,
    /** For a wrong shape, the path to the field. */
    readonly where = '',
  ) {
    super(`${kind} ${n ?? where}`.trim());
  }
}
