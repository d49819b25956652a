import { access } from './errors/access.js';
import { accounts } from './errors/accounts.js';
import { anki } from './errors/anki.js';
import { assignments } from './errors/assignments.js';
import { classes } from './errors/classes.js';
import { client } from './errors/client.js';
import { content } from './errors/content.js';
import { daily } from './errors/daily.js';
import { decks } from './errors/decks.js';
import { invitations } from './errors/invitations.js';
import { network } from './errors/network.js';
import { play } from './errors/play.js';
import { server } from './errors/server.js';
import { storage } from './errors/storage.js';

/** The English wording of each error, by its `reason`. The page's catalogue includes these. */
export const errors = {
  ...access,
  ...accounts,
  ...anki,
  ...assignments,
  ...classes,
  ...client,
  ...content,
  ...daily,
  ...decks,
  ...invitations,
  ...network,
  ...play,
  ...server,
  ...storage,
};
