import { find } from '../site/dom';
import { toast } from '../site/toasts';
import { focusBoard } from './focus';

/** Hands on what is typed into the box, which only a player's page has. `play` returns why not, if it refuses. */
export function onTyped(play: (typed: string) => string | undefined): void {
  const form = document.querySelector<HTMLFormElement>('.move-box');
  if (!form) return;
  const input = find<HTMLInputElement>('input', form);
  input.addEventListener('input', () => input.removeAttribute('aria-invalid'));
  form.addEventListener('submit', event => {
    event.preventDefault();
    const refusal = play(input.value.trim());
    if (!refusal) return form.reset();
    toast(refusal, 'error');
    input.setAttribute('aria-invalid', 'true');
    input.select();
  });
}

export function closeMoveBox(): void {
  const form = document.querySelector<HTMLFormElement>('.move-box');
  if (!form) return;
  if (form.contains(document.activeElement)) focusBoard();
  form.hidden = true;
}
