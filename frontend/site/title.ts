const plain = document.title;
const notes: { elsewhere?: string; invite?: string; turn?: string } = {};

/** Puts a note before the tab's title, for someone who is looking at another tab. */
export function noteInTitle(topic: keyof typeof notes, note: string | undefined): void {
  notes[topic] = note;
  document.title = [notes.elsewhere, notes.invite, notes.turn, plain].filter(Boolean).join(' · ');
}
