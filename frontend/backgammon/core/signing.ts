// Canonical bytes, tagged hashes and Ed25519, in plain JavaScript: a plain-HTTP origin has no `crypto.subtle`.

import * as ed25519 from '@noble/ed25519';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Header, MatchEvent, MatchRecord } from './messages';

ed25519.hashes.sha512 = sha512;

/** JSON with sorted keys and no spaces. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${canonical(field)}`).join(',')}}`;
}

const bytesOf = (value: unknown) => utf8ToBytes(canonical(value));
export const tagged = (tag: string, ...parts: Uint8Array[]) => concatBytes(utf8ToBytes(`bg1/${tag}\0`), ...parts);

export const headerHash = (header: Header) => bytesToHex(sha256(tagged('header', bytesOf(header))));
export const eventHash = (before: string, event: MatchEvent) => bytesToHex(sha256(tagged('event', hexToBytes(before), bytesOf(event))));

// All that is ever signed. The tags keep the server from passing one off as another.
export const loginMessage = (challenge: string, host: string, serverKey: string) => tagged('login', bytesOf({ challenge, host, serverKey }));
export const ackMessage = (h0: string) => tagged('ack', hexToBytes(h0));
export const eventMessage = (hash: string) => tagged('sig', hexToBytes(hash));
export const recordMessage = ({ serverSig: _, ...rest }: MatchRecord) => tagged('record', sha256(bytesOf(rest)));

/** Without ZIP 215's leniency, which would let a small-order key sign anything. */
export function isSigned(message: Uint8Array, signature: string, pub: string): boolean {
  return ed25519.verify(hexToBytes(signature), message, hexToBytes(pub), { zip215: false });
}

export class SigningKey {
  readonly pub: string;
  readonly #seed: Uint8Array;

  constructor(seed: Uint8Array) {
    this.#seed = seed;
    this.pub = bytesToHex(ed25519.getPublicKey(seed));
  }

  static fromJwk({ d }: { d: string }): SigningKey {
    const binary = atob(d.replaceAll('-', '+').replaceAll('_', '/'));
    return new SigningKey(Uint8Array.from(binary, letter => letter.charCodeAt(0)));
  }

  sign(message: Uint8Array): string {
    return bytesToHex(ed25519.sign(message, this.#seed));
  }
}
