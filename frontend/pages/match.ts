import type { Pair, SeatNo } from '../backgammon/core/board';
import type { Header, MatchEvent } from '../backgammon/core/messages';
import { prepareSession } from '../backgammon/page';
import { linkMatch } from '../backgammon/table/link';
import { type Ending, Story } from '../backgammon/table/story';
import { Table } from '../backgammon/table/table';
import { watch } from '../backgammon/table/watching';
import { announceNotices } from '../game/announcer';
import { embedded } from '../site/dom';
import { say } from '../site/phrases';
import { toast } from '../site/toasts';

const { header, events, ending, seat, names } = embedded<{
  header: Header;
  events: MatchEvent[];
  ending: Ending | null;
  seat: SeatNo | null;
  names: Pair<string>;
}>('match-data');

const story = new Story(header, names, seat);
story.extend(events);
story.ending = ending;
// Until the server gives a reading. Nothing moves when it does.
if (header.clock && !ending) story.readClocks({ running: null, left: [header.clock.reserve, header.clock.reserve], delayLeft: 0 });

// A socket would take the player's place from their other tabs, so a replay opens none.
const session = seat === null || ending ? null : prepareSession();
announceNotices();
new Table(story, () => {
  if (!session?.rematch(header)) toast(say('offline'), 'error');
});
if (session && seat !== null) {
  linkMatch(story, seat, session);
  session.open();
} else {
  watch(story);
}
