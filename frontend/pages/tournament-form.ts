// The start is typed on the organiser's clock, and the server is told how far that is from its own.

import { find } from '../site/dom';

const MINUTE_MS = 60_000;
const start = document.querySelector<HTMLInputElement>('[name=starts_at]');
const behind = find<HTMLInputElement>('[name=minutes_behind]');

if (start?.value) {
  const moment = new Date(start.valueAsNumber + Number(behind.value) * MINUTE_MS);
  behind.value = String(moment.getTimezoneOffset());
  start.valueAsNumber = moment.getTime() - moment.getTimezoneOffset() * MINUTE_MS;
}
start?.addEventListener('input', () => {
  behind.value = start.value && String(new Date(start.value).getTimezoneOffset());
});
