import { gameUrl, goToGame } from '../lobby/games';
import { find, findAll, setText } from '../site/dom';
import { recall, remember } from '../site/memory';
import type { Connection } from '../socket/connection';
import type { Feed } from './feed';

/** For an entrant: marks their rows, reads out their news, and sees that they reach their board. */
export function attendTo(feed: Feed, connection: Connection): void {
  let told: string | null = null;
  feed.follow(() => {
    for (const row of findAll(`[data-entrants~="${feed.root.dataset.own}"]`, feed.root)) row.classList.add('own');
    const news = findAll('#progress, #own-news').map(part => part.textContent?.trim()).join('. ');
    if (told !== null && news !== told) setText(find('#announcements'), news);
    told = news;
  });

  // A game that starts while the socket is down pulls nobody. Once is enough: they may come back to look.
  connection.on('StartGameS2C', ({ gameId }) => remember('sessionStorage', 'pulled', gameId));
  connection.on('GameS2C', async ({ id, moves }) => {
    if (moves.length > 1 || recall('sessionStorage', 'pulled') === id) return;
    await feed.refresh();
    if (document.querySelector('#own-game')?.getAttribute('href') !== gameUrl(id)) return;
    remember('sessionStorage', 'pulled', id);
    goToGame(id);
  });
}
