import { find } from './dom';

type Topic = 'elsewhere' | 'invite' | 'turn';

/** Puts a note before the tab's title, for someone who is looking at another tab. */
export function noteInTitle(topic: Topic, note: string | undefined): void {
  // On the element, since each of a page's scripts has its own copy of this module.
  const notes = find('head > title').dataset;
  notes.plain ??= document.title;
  notes[topic] = note ?? '';
  document.title = [notes.elsewhere, notes.invite, notes.turn, notes.plain].filter(Boolean).join(' · ');
}
