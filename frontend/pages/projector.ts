import { runCountdowns } from '../tournaments/countdowns';
import { Feed } from '../tournaments/feed';
import { turnPages } from '../tournaments/pager';

const feed = new Feed();
runCountdowns(feed);
turnPages(feed);
