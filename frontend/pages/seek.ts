import { preparePresence } from '../lobby/presence';
import { answerLink, hostLink } from '../lobby/private-link';
import { embedded } from '../site/dom';

const { seekId, host, isHost } = embedded<{ seekId: string; host: string; isHost: boolean }>('seek-data');

const connection = preparePresence();
if (isHost) hostLink(connection, seekId);
else answerLink(connection, seekId, host);
connection.open();
