import { errors } from './en/errors.js';
import { games } from './en/games.js';
import { lists } from './en/lists.js';

/** The English catalogue: every text that the page shows, in ICU MessageFormat. */
export const en = { ...errors, ...games, ...lists };
