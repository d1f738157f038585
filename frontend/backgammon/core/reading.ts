// A record's file, read more strictly than JSON.parse would: to it, 1.0 is 1 and a repeated key is nothing amiss.

import { Fault } from './fault';

/** More than the longest match that the chains allow. */
export const MAX_RECORD_BYTES = 8 * 1024 * 1024;
/** A hop lies at 5: record, events, event, hops, hop. */
const MAX_DEPTH = 8;

export function readRecord(bytes: Uint8Array): unknown {
  if (bytes.length > MAX_RECORD_BYTES) throw new Fault('too_large');
  try {
    // The decoder drops a byte-order mark.
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    const amiss = scan(text);
    const value = JSON.parse(text);
    if (amiss !== null) throw new Fault('shape', null, amiss.slice(0, 40));
    return value;
  } catch (error) {
    throw error instanceof Fault ? error : new Fault('not_json');
  }
}

/** The first key that is repeated or holds a float, if any. Throws at deep nesting. */
function scan(text: string): string | null {
  const open: Set<string>[] = [];
  let key = '';
  let amiss: string | null = null;
  let opening = -1;
  let lastString = '';
  for (let index = 0; index < text.length; index++) {
    const letter = text.charAt(index);
    if (opening >= 0) {
      if (letter === '\\') index++;
      if (letter !== '"') continue;
      lastString = text.slice(opening, index + 1);
      opening = -1;
    } else if (letter === '"') {
      opening = index;
    } else if (letter === '{' || letter === '[') {
      if (open.push(new Set()) > MAX_DEPTH) throw new Fault('too_large');
    } else if (letter === '}' || letter === ']') {
      open.pop();
    } else if (letter === ':') {
      key = JSON.parse(lastString);
      lastString = '';
      if (open.at(-1)?.has(key)) amiss ??= key;
      open.at(-1)?.add(key);
    } else if ('.eE'.includes(letter) && /\d/.test(text.charAt(index - 1))) {
      amiss ??= key;
    }
  }
  return amiss;
}
