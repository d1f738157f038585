import { Line, type LineEvents } from './line';
import type { FromClient, FromServer } from './packets';

interface Events extends FromServer, LineEvents {
  ready: FromServer['LoginResultS2C'];
}

/** The chess socket. */
export class Connection extends Line<Events> {
  constructor(readonly watchOnly: boolean) {
    super('/ws/chess/');
    this.on('LoginResultS2C', result => {
      if (result.error) return this.stop({ cause: 'refused', reason: result.error });
      this.admit();
      this.emit('ready', result);
    });
    this.on('KickS2C', ({ reason }) => this.stop({ cause: 'kicked', reason }));
  }

  /** False if the packet could not leave. */
  send<K extends keyof FromClient>(type: K, data: FromClient[K]): boolean {
    return (this.loggedIn || type === 'LoginC2S') && this.transmit({ type, data });
  }

  protected greet(): void {
    this.send('LoginC2S', { extended: true, watchOnly: this.watchOnly });
  }

  protected sendPing(): void {
    this.send('PingC2S', {});
  }

  protected receive({ type, data }: { type: keyof FromServer; data: never }): void {
    this.emit(type, data);
  }
}
