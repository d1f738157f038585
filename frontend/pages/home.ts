import { InviteDialog } from '../lobby/invite-dialog';
import { Lists } from '../lobby/lists';
import { preparePresence } from '../lobby/presence';

const connection = preparePresence();
const dialog = connection.watchOnly ? null : new InviteDialog(connection);
new Lists(connection, dialog?.open.bind(dialog));
connection.open();
