import { announce } from '../game/announcer';
import { create, find } from '../site/dom';
import { recall, remember } from '../site/memory';
import { say } from '../site/phrases';
import { toast } from '../site/toasts';
import type { Connection } from '../socket/connection';
import type { ChatLine } from '../socket/packets';
import type { Game } from './game';

const LINES_KEPT = 200;

/** This person's room: the players', or the spectators'. */
export class Chat {
  private readonly panel = find('#chat');
  private readonly log = find('.lines', this.panel);
  private readonly form = find('form', this.panel);
  private readonly input = find<HTMLInputElement>('input', this.panel);
  private readonly toggle = find('#chat-toggle');
  private readonly heard = new Set<number>();
  /** Null until the person has chosen. */
  private wanted = recall<boolean>('localStorage', 'chat');
  private ownName: string | undefined;
  /** What was sent and has not come back, to be offered again if it is refused. */
  private unanswered = '';

  constructor(
    game: Game,
    private readonly connection: Connection,
  ) {
    // Where it would cover the moves or the result, it waits to be asked for.
    const settle = () => this.show(this.hasColumn ? (this.wanted ?? true) : !!this.wanted && !game.ending);
    settle();
    let hadColumn = this.hasColumn;
    addEventListener('resize', () => {
      // A phone's keyboard resizes the window too, and must not close what is being typed in.
      if (hadColumn !== this.hasColumn && document.activeElement !== this.input) settle();
      hadColumn = this.hasColumn;
    });
    let over = game.ending !== null;
    game.onChange(() => {
      if (game.ending && !over && !this.hasColumn && !this.input.value) this.show(false);
      over = game.ending !== null;
    });

    this.toggle.addEventListener('click', () => {
      this.wanted = !!this.panel.hidden;
      remember('localStorage', 'chat', this.wanted);
      this.show(this.wanted);
    });
    this.form.addEventListener('submit', event => {
      event.preventDefault();
      this.send();
    });
    connection.on('ready', ({ user }) => {
      this.ownName = user?.username;
      this.form.hidden = !user;
    });
    connection.on('ChatHistoryS2C', ({ gameId, lines }) => {
      if (gameId === game.id) for (const line of lines) this.add(line);
    });
    connection.on('ChatS2C', line => {
      if (line.gameId === game.id && this.add(line)) this.notify(line);
    });
    connection.on('ErrorS2C', () => {
      this.input.value ||= this.unanswered;
      this.unanswered = '';
    });
  }

  private get hasColumn(): boolean {
    return getComputedStyle(this.panel).position === 'absolute';
  }

  private show(shown: boolean): void {
    this.panel.hidden = !shown;
    this.toggle.setAttribute('aria-expanded', String(shown));
    if (shown) this.toggle.classList.remove('unread');
    this.log.scrollTop = this.log.scrollHeight;
  }

  private send(): void {
    const text = this.input.value.trim();
    if (!text) return;
    if (!this.connection.send('ChatC2S', { text })) return toast(say('offline'), 'error');
    this.unanswered = text;
    this.input.value = '';
  }

  /** False for a repeat. */
  private add({ id, username, text }: ChatLine): boolean {
    if (this.heard.has(id)) return false;
    this.heard.add(id);
    const { log } = this;
    const own = username === this.ownName;
    // Someone who has scrolled back is left to read.
    const follows = own || log.scrollHeight - log.scrollTop - log.clientHeight < 20;
    const line = log.appendChild(create('p', own ? 'own' : ''));
    line.append(create('bdi', 'speaker', username), ' ', create('bdi', '', text));
    if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
    if (follows) log.scrollTop = log.scrollHeight;
    return true;
  }

  private notify({ username, text }: ChatLine): void {
    if (username === this.ownName) {
      this.unanswered = '';
      return;
    }
    if (this.panel.hidden) this.toggle.classList.add('unread');
    if (this.wanted !== false) announce(say('says', { name: username, text }));
  }
}
