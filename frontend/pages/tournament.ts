import { preparePresence } from '../lobby/presence';
import { copyLink } from '../site/copying';
import { find } from '../site/dom';
import { showLocalTimes } from '../site/times';
import { offerRulings } from '../tournaments/arbiter';
import { runCountdowns } from '../tournaments/countdowns';
import { Feed } from '../tournaments/feed';
import { sendOrders } from '../tournaments/orders';
import { attendTo } from '../tournaments/waiting';

const connection = preparePresence();
const feed = new Feed();
feed.follow(showLocalTimes);
runCountdowns(feed);
sendOrders(feed);
offerRulings(feed.root);
attendTo(feed, connection);

find('#copy').onclick = () => copyLink(find('#address'));
find('#tables').addEventListener('click', event => {
  const link = (event.target as Element).closest<HTMLAnchorElement>('nav a');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void feed.show(link.search);
});
connection.open();
