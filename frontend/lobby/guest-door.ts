import { find, findAll } from '../site/dom';
import { recall, remember } from '../site/memory';

const STORAGE_KEY = 'wish';
const KEPT_MS = 5 * 60_000;

/** Either game's socket. */
interface Entrance {
  watchOnly: boolean;
  on(type: 'ready', listener: () => void): void;
}

interface Wish {
  topic: string;
  detail: unknown;
  path: string;
  madeAt: number;
}

/**
 * Lets a stranger ask for a game first and get a name second. The wish waits in the tab's storage
 * while they join. It is never in an address, where someone else's link could make it for them.
 */
export class GuestDoor {
  private readonly kept = takeWish();
  private wish: Pick<Wish, 'topic' | 'detail'> | null = null;

  constructor(private readonly connection: Entrance) {
    if (!connection.watchOnly) return;
    const keep = () => this.wish && remember('sessionStorage', STORAGE_KEY, { ...this.wish, path: location.pathname, madeAt: Date.now() });
    const form = find('#guest-form');
    form.addEventListener('submit', keep);
    for (const link of findAll('a', form)) link.addEventListener('click', keep);
  }

  /** Does `act` once logged in, if that was wished for before joining. */
  resume<T>(topic: string, act: (detail: T) => void): void {
    let wish = this.kept?.topic === topic && !this.connection.watchOnly ? this.kept : null;
    this.connection.on('ready', () => {
      if (wish) act(wish.detail as T);
      wish = null;
    });
  }

  /** `act`, but a stranger is first asked for a name. */
  guard<T>(topic: string, act: (detail: T) => void): (detail: T) => void {
    this.resume(topic, act);
    if (!this.connection.watchOnly) return act;
    const dialog = find<HTMLDialogElement>('#guest-dialog');
    find('[value=cancel]', dialog).onclick = () => dialog.close();
    return detail => {
      this.expect(topic, detail);
      dialog.showModal();
      find<HTMLInputElement>('[name=name]', dialog).select();
    };
  }

  /** Names what sending the guest form is for. */
  expect(topic: string, detail: unknown): void {
    this.wish = { topic, detail };
  }

  /** For a name that was given in another form. */
  enterAs(name: string): void {
    const form = find<HTMLFormElement>('#guest-form');
    find<HTMLInputElement>('[name=name]', form).value = name;
    form.requestSubmit();
  }
}

function takeWish(): Wish | null {
  const wish = recall<Wish>('sessionStorage', STORAGE_KEY);
  remember('sessionStorage', STORAGE_KEY, null);
  return wish?.path === location.pathname && Date.now() - wish.madeAt < KEPT_MS ? wish : null;
}
