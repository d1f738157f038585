import { showDiagram } from '../lobby/diagram';
import { preparePresence } from '../lobby/presence';
import { answerLink, hostLink } from '../lobby/private-link';
import { embedded, find } from '../site/dom';

const { seekId, host, isHost, initialFen, color } = embedded<{
  seekId: string;
  host: string;
  isHost: boolean;
  initialFen: string | null;
  color: 'white' | 'black' | null;
}>('seek-data');

showDiagram(find('.offer'), initialFen, color !== 'black');
const connection = preparePresence();
if (isHost) hostLink(connection, seekId);
else answerLink(connection, seekId, host);
connection.open();
