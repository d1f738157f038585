const pad = (value: number) => String(value).padStart(2, '0');

/** Whole seconds as a clock shows them: 0:07, 12:30, 1:05:00. */
export function clockFace(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`;
  return `${lead}:${pad(seconds % 60)}`;
}

/** A countdown, which reads 0:00 only once it is over. */
export function countdown(remainingMs: number): string {
  return clockFace(Math.ceil(Math.max(0, remainingMs) / 1000));
}
