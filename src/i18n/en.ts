import { access } from './en/access.js';
import { accounts } from './en/accounts.js';
import { anki } from './en/anki.js';
import { appeals } from './en/appeals.js';
import { assignments } from './en/assignments.js';
import { classes } from './en/classes.js';
import { common } from './en/common.js';
import { daily } from './en/daily.js';
import { decks } from './en/decks.js';
import { errors } from './en/errors.js';
import { games } from './en/games.js';
import { invitations } from './en/invitations.js';
import { learning } from './en/learning.js';
import { lists } from './en/lists.js';
import { play } from './en/play.js';
import { ratings } from './en/ratings.js';
import { reports } from './en/reports.js';
import { rooms } from './en/rooms.js';

/** The English catalogue: every text that the page shows, in ICU MessageFormat. */
export const en = {
  ...access,
  ...accounts,
  ...anki,
  ...classes,
  ...appeals,
  ...assignments,
  ...common,
  ...daily,
  ...decks,
  ...errors,
  ...games,
  ...invitations,
  ...learning,
  ...lists,
  ...play,
  ...ratings,
  ...reports,
  ...rooms,
};
