import { embedded } from './dom';

/** Read when first wanted, since a page that says nothing has none. */
let phrases: Record<string, string> | undefined;

/** Translated text from games/views/phrases.py, with its `{blanks}` filled in. */
export function say(key: string, blanks: Record<string, string | number> = {}): string {
  phrases ??= embedded<Record<string, string>>('phrases');
  const phrase = phrases[key];
  if (phrase === undefined) throw new Error(`There is no phrase "${key}"`);
  return phrase.replace(/\{(\w+)\}/g, (_, name: string) => String(blanks[name]));
}

const language = document.documentElement.lang;

export const either = (items: string[]) => new Intl.ListFormat(language, { type: 'disjunction' }).format(items);
export const both = (items: string[]) => new Intl.ListFormat(language).format(items);
