// A page with nothing live of its own, on which a person is online and can be invited.

import { preparePresence } from '../lobby/presence';

preparePresence().open();
