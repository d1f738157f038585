import { findAll } from '../site/dom';
import { recall, remember } from '../site/memory';
import type { Connection } from '../socket/connection';
import { request } from '../socket/notices';
import type { Seek } from '../socket/packets';
import { describeClock } from './games';
import type { GuestDoor } from './guest-door';
import type { Seeks } from './seeks';
import { readClock } from './terms-form';
import { showTile } from './tiles';

const STORAGE_KEY = 'pairing-mode';

/** The grid of common clocks: a click seeks, and another cancels. */
export class QuickPairing {
  private readonly tiles = findAll('[data-clock]');

  constructor(
    private readonly seeks: Seeks,
    connection: Connection,
    door: GuestDoor,
  ) {
    const seek = door.guard('pair', (clock: string) =>
      request(connection, 'SeekC2S', { clock: readClock(clock), rated: this.rated }),
    );
    for (const tile of this.tiles) {
      tile.addEventListener('click', () => {
        const own = seeks.own.filter(seek => belongsOn(tile, seek));
        if (!own.length) seek(tile.dataset.clock ?? '');
        for (const { seekId } of own) request(connection, 'CancelSeekC2S', { seekId });
      });
    }
    // Only accounts have the switch.
    for (const mode of findAll<HTMLInputElement>('[name=mode]')) {
      if (mode.value === recall('localStorage', STORAGE_KEY)) mode.checked = true;
      mode.addEventListener('change', () => {
        remember('localStorage', STORAGE_KEY, mode.value);
        this.show();
      });
    }
    seeks.onChange(() => this.show());
  }

  get rated(): boolean {
    return !!document.querySelector('[name=mode][value=rated]:checked');
  }

  private show(): void {
    const { own, others } = this.seeks;
    for (const tile of this.tiles) {
      const seeking = own.some(seek => belongsOn(tile, seek));
      const waiting = others.find(seek => belongsOn(tile, seek) && seek.rated === this.rated);
      showTile(tile, seeking, waiting?.user.username, tile.dataset.speed);
    }
  }
}

function belongsOn(tile: HTMLElement, seek: Seek): boolean {
  const plain = seek.variant === 'STANDARD' && !seek.fromPosition && !seek.maxSecondsPerMove && !seek.color;
  const open = seek.spectatingEnabled && !seek.private;
  return plain && open && !!seek.clock && describeClock(seek.clock) === tile.dataset.clock;
}
