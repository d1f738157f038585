// What the puzzles' pages share: sending an answer, and showing how it and others' went.

import { announce, announceNotices } from '../game/announcer';
import { state } from '../game/panels';
import { GuestDoor } from '../lobby/guest-door';
import { preparePresence } from '../lobby/presence';
import { find, setText } from '../site/dom';
import { say } from '../site/phrases';
import { toast } from '../site/toasts';

export interface Daily {
  stats: { attempts: number; solved: number };
  streak: number;
}

/** Says what is asked, or how it went. Only a change is read out. */
export function tell(headline: string, detail: string): void {
  const before = find('.prompt strong').textContent;
  state(headline, detail);
  if (before !== headline) [headline, detail].forEach(announce);
}

export function showFigure(whose: 'own' | 'theirs', label: string, value: string): void {
  setText(find(`.figure.${whose} small`), label);
  setText(find(`.figure.${whose} b`), value);
}

export function showDaily({ stats, streak }: Daily): void {
  showFigure('own', say('streak'), say(streak === 1 ? 'one_day' : 'days', { count: streak }));
  showFigure('theirs', say('solvers'), say(stats.attempts ? 'share' : 'nobody_yet', stats));
}

/**
 * Brings the visitor online, and returns `act` with a stranger first asked for a name.
 * What they played is then played for them, if the page still shows that puzzle.
 */
export function onceKnown<T>(puzzleId: string, act: (played: T) => void): (played: T) => void {
  const connection = preparePresence();
  const guarded = new GuestDoor(connection).guard(`puzzle ${puzzleId}`, act);
  announceNotices();
  connection.open();
  return guarded;
}

/** The server's reply. Undefined if there is none or it is a refusal, which has been shown. */
export async function submit<T>({ id, date }: { id: string; date: string | null }, played: unknown): Promise<T | undefined> {
  try {
    const response = await fetch(location.pathname, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', 'X-CSRFToken': find('.game').dataset.csrf ?? '' },
      body: JSON.stringify({ id, date, played }),
      signal: AbortSignal.timeout(15_000),
    });
    const reply = await response.json();
    if (response.ok) return reply;
    toast(reply.error, 'error');
  } catch {
    toast(say('not_sent'), 'error');
  }
  return undefined;
}
