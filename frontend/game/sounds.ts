import { find } from '../site/dom';
import { recall, remember } from '../site/memory';

type Note = [hertz: number, startS: number, lengthS: number, loudness: number];

// Short notes fall in pitch and sound like wood. Longer ones ring.
const KNOCK_S = 0.1;
const SOUNDS = {
  move: [[330, 0, 0.08, 0.5], [1250, 0, 0.025, 0.15]],
  capture: [[520, 0, 0.05, 0.45], [1900, 0, 0.025, 0.2], [270, 0.055, 0.1, 0.55]],
  dice: [[900, 0, 0.03, 0.25], [1300, 0.05, 0.025, 0.2], [760, 0.11, 0.04, 0.3], [1150, 0.19, 0.025, 0.18], [820, 0.25, 0.04, 0.2]],
  check: [[350, 0, 0.08, 0.5], [988, 0.03, 0.3, 0.14]],
  lowTime: [[1175, 0, 0.12, 0.2], [1180, 0.16, 0.12, 0.2], [1185, 0.32, 0.2, 0.2]],
  start: [[392, 0, 0.25, 0.2], [523, 0.12, 0.45, 0.2]],
  end: [[659, 0.15, 0.3, 0.17], [523, 0.29, 0.3, 0.17], [392, 0.43, 0.6, 0.2]],
  offer: [[740, 0, 0.18, 0.16], [880, 0.11, 0.35, 0.16]],
} satisfies Record<string, Note[]>;

/** A sound that the browser held back for longer than this would only confuse. */
const STALE_MS = 1000;

/** The page's sounds, which are computed rather than downloaded, and their switch. */
export class Sounds {
  private muted = recall<boolean>('localStorage', 'muted') ?? false;
  private context: AudioContext | undefined;

  constructor() {
    const button = find('#mute');
    const show = () => button.setAttribute('aria-pressed', String(this.muted));
    show();
    button.addEventListener('click', () => {
      this.muted = !this.muted;
      remember('localStorage', 'muted', this.muted);
      show();
      this.play('move');
    });
    // Browsers let sound begin only in answer to a person.
    for (const gesture of ['pointerup', 'keydown']) addEventListener(gesture, () => this.wake(), { capture: true });
  }

  async play(sound: keyof typeof SOUNDS): Promise<void> {
    const askedAt = performance.now();
    const context = await this.wake();
    if (!context || performance.now() - askedAt > STALE_MS) return;
    for (const note of SOUNDS[sound]) strike(context, note);
  }

  private async wake(): Promise<AudioContext | undefined> {
    if (this.muted) return undefined;
    try {
      this.context ??= new AudioContext();
      if (this.context.state !== 'running') await this.context.resume();
      return this.context;
    } catch {
      return undefined; // no sound on this device
    }
  }
}

function strike(context: AudioContext, [hertz, startS, lengthS, loudness]: Note): void {
  const start = context.currentTime + startS;
  const end = start + lengthS;
  const tone = new OscillatorNode(context, { type: 'triangle', frequency: hertz });
  if (lengthS <= KNOCK_S) tone.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(hertz / 2, end);
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.003).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(end);
}
