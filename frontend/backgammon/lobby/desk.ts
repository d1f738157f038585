import { GuestDoor } from '../../lobby/guest-door';
import { wayBack } from '../../lobby/way-back';
import { find } from '../../site/dom';
import { say } from '../../site/phrases';
import { toast } from '../../site/toasts';
import type { SeekRequest, Terms } from '../core/messages';
import type { Session } from '../core/session';

export type Request = { seek: SeekRequest } | { join: string; terms: Partial<Terms> };

/** Where every request for a match goes: a stranger is asked for a name, and someone in a game is told so. */
export class Desk {
  readonly isStranger = find('#presence').dataset.login === 'nobody';
  readonly ask: (request: Request) => void;
  private readonly door: GuestDoor;

  constructor(private readonly session: Session) {
    this.door = new GuestDoor({ watchOnly: this.isStranger, on: (type, listener) => session.on(type, listener) });
    this.ask = this.door.guard('backgammon', (request: Request) => this.send(request));
  }

  /** From a form that has asked a stranger's name itself. */
  askWith(form: HTMLFormElement, request: Request): void {
    if (!this.isStranger) return this.send(request);
    this.door.expect('backgammon', request);
    this.door.enterAs(String(new FormData(form).get('guest_name') ?? ''));
  }

  cancel(): void {
    if (!this.session.cancel()) toast(say('offline'), 'error');
  }

  private send(request: Request): void {
    if (!wayBack().hidden) return toast(say('busy'), 'error');
    this.session.onceTried(() => {
      const sent = 'seek' in request ? this.session.seek(request.seek) : this.session.join(request.join, request.terms);
      if (!sent) toast(say('offline'), 'error');
    });
  }
}
