import { gameUrl } from '../../lobby/games';
import { showCount } from '../../lobby/lists';
import { wayBack } from '../../lobby/way-back';
import { embedded, find, findAll, setText, syncRows } from '../../site/dom';
import type { ClockMode } from '../core/messages';
import type { Session } from '../core/session';
import { describeSeek } from './seeks';

const SOON_MS = 1000;
const EVERY_MS = 15_000;

/** From games/views/backgammon.py: the protocol has no list of matches. */
interface Playing {
  ownGameId: string | null;
  matches: { id: string; label: string; clock: ClockMode; rated: boolean; players: { name: string; rating: number | null }[] }[];
}

/** Keeps up the matches that can be watched, and the way back to the person's own game. */
export function listMatches(session: Session, wasInGame: boolean): void {
  const section = find('.running');
  const show = ({ matches, ownGameId }: Playing) => {
    // The page has been an onlooker, and must start afresh to take part.
    if (wasInGame && !ownGameId) return location.reload();
    const back = wayBack();
    back.hidden = !ownGameId;
    if (ownGameId) back.href = gameUrl(ownGameId);
    syncRows(find('.rows', section), 'pairing', matches, match => match.id, (row, match) => {
      find<HTMLAnchorElement>('a', row).href = gameUrl(match.id);
      findAll('a > div', row).forEach((line, seat) => {
        setText(find('.name', line), match.players[seat]?.name ?? '');
        setText(find('.rating', line), String(match.players[seat]?.rating ?? ''));
      });
      setText(find('.terms', row), describeSeek(match));
    });
    showCount(section, matches.length);
  };

  let timer = 0;
  const refreshIn = (delayMs: number) => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      refreshIn(EVERY_MS);
      if (document.hidden) return;
      const response = await fetch(section.dataset.url ?? '', { redirect: 'error' }).catch(() => null);
      if (response?.ok) show(await response.json());
    }, delayMs);
  };

  let playing: number | undefined;
  let hurriedAt = -Infinity;
  session.on('lobby', lobby => {
    // On a busy site the count changes all the time, and then the slow round will do.
    if (playing !== undefined && lobby.playing !== playing && performance.now() - hurriedAt > 3 * SOON_MS) {
      hurriedAt = performance.now();
      refreshIn(SOON_MS);
    }
    playing = lobby.playing;
  });
  session.on('woke', () => refreshIn(0));
  addEventListener('pageshow', event => event.persisted && refreshIn(0));
  show(embedded<Playing>('playing-data'));
  refreshIn(EVERY_MS);
}
