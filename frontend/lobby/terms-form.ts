import { findAll } from '../site/dom';
import type { Proposal, TimeControl } from '../socket/packets';

export type Answers = Record<string, string>;

export const answersOf = (form: HTMLFormElement) => Object.fromEntries(new FormData(form)) as Answers;

export function fillIn(form: HTMLFormElement, answers: Answers): void {
  for (const input of findAll<HTMLInputElement>('input', form)) {
    const answer = answers[input.name];
    if (input.type === 'radio' && answer === undefined) continue;
    if (input.type === 'radio' || input.type === 'checkbox') input.checked = answer === input.value;
    else if (answer !== undefined) input.value = answer;
  }
}

/** Nothing is judged here: the server knows what can be played, and says why not. */
export function proposalOf(answers: Answers): Proposal {
  const { time = 'none', minutes, increment } = answers;
  return {
    ownColor: answers.color as Proposal['ownColor'],
    clock: time === 'custom' ? clockOf(minutes, increment) : time.includes('+') ? readClock(time) : null,
    maxSecondsPerMove: Number(answers.per_move ?? 0),
    variant: 'chess960' in answers ? 'CHESS960' : 'STANDARD',
    initialFen: answers.fen?.trim() || null,
    spectatingEnabled: 'spectators' in answers,
    rated: 'rated' in answers,
  };
}

/** From minutes and increment, such as "5+3". */
export function readClock(text: string): TimeControl {
  const [minutes, increment] = text.split('+');
  return clockOf(minutes, increment);
}

function clockOf(minutes?: string, increment?: string): TimeControl {
  return { initial: Math.round(Number(minutes) * 60), increment: Number(increment) };
}
