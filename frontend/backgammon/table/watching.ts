import { find } from '../../site/dom';
import { type Pair, SEATS } from '../core/board';
import type { MatchEvent } from '../core/messages';
import type { ClockReading, Ending, Story } from './story';

const POLL_MS = 1000;
const RETRY_MS = 3000;
const ANSWER_WITHIN_MS = 8000;

export interface News {
  events: MatchEvent[];
  clocks: ClockReading | null;
  away: Pair<boolean>;
  ending: Ending | null;
}

/** Follows a match to its end with no socket, which has no place for a watcher. A hidden tab asks nothing. */
export async function watch(story: Story): Promise<void> {
  while (!story.ending && !story.fault) {
    if (document.hidden) await new Promise(resolve => document.addEventListener('visibilitychange', resolve, { once: true }));
    const news = await fetchNews(story.length).catch(() => null);
    find('#reconnecting').hidden = !!news;
    document.body.dataset.link = news ? 'ready' : 'lost';
    if (news) {
      story.extend(news.events);
      story.readClocks(news.clocks);
      for (const seat of SEATS) story.setAway(seat, news.away[seat]);
      story.ending = news.ending;
      story.changed();
    }
    await new Promise(resolve => setTimeout(resolve, news ? POLL_MS : RETRY_MS));
  }
}

async function fetchNews(after: number): Promise<News | null> {
  const response = await fetch(`${find('.match').dataset.news}?after=${after}`, { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) });
  // The match is no longer this person's to see, and the page will say why.
  if (response.redirected || response.status === 403 || response.status === 404) location.reload();
  return response.ok ? response.json() : null;
}
