import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, randomBytes } from '@noble/hashes/utils.js';
import type { Dice } from './board';
import { tagged } from './signing';

const PLAYER_LINKS = 4096;
/** The largest multiple of six that a byte holds. Bytes from here on would favour the low faces. */
const UNBIASED_BYTES = 252;

/** The latest links of seat 0, seat 1 and the server. */
export type Links = readonly [string, string, string];

/** A hash chain, revealed backwards: each link proves itself by hashing to the one before. */
export class Chain {
  readonly tip: string;
  private readonly links: Uint8Array[] = [];

  constructor(
    readonly secret = bytesToHex(randomBytes(32)),
    length = PLAYER_LINKS,
  ) {
    let link: Uint8Array = hexToBytes(secret);
    for (; this.links.length < length; link = sha256(link)) this.links.push(link);
    this.tip = bytesToHex(link);
  }

  /** The link to reveal when `spent` have been. Null once the chain has run out. */
  next(spent: number): string | null {
    const link = this.links.at(-1 - spent);
    return link ? bytesToHex(link) : null;
  }
}

export const follows = (link: string, last: string) => bytesToHex(sha256(hexToBytes(link))) === last;

export function roll(h0: string, links: Links): Dice {
  return pairs(h0, links).next().value;
}

/** A die for each seat, and how many equal pairs came before them. */
export function opening(h0: string, links: Links): { dice: Dice; ties: number } {
  const thrown = pairs(h0, links);
  for (let ties = 0; ; ties++) {
    const dice = thrown.next().value;
    if (dice[0] !== dice[1]) return { dice, ties };
  }
}

function* pairs(h0: string, links: Links): Generator<Dice, never> {
  const faces: number[] = [];
  for (let count = 0; ; count++) {
    const block = sha256(tagged('dice', hexToBytes([h0, ...links, count.toString(16).padStart(8, '0')].join(''))));
    for (const byte of block) {
      if (byte < UNBIASED_BYTES) faces.push((byte % 6) + 1);
      if (faces.length === 2) yield faces.splice(0) as [number, number];
    }
  }
}
