// For the admin's pages, which have none of site.ts.

import { tellZone } from '../site/times';

tellZone();
