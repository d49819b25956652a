import { chmodSync, existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Low } from 'lowdb';
import { Accounts, type Undo } from '../accounts/accounts.js';
import { type Log, messageOf } from '../base/failure.js';
import { OWNER_ONLY, timestamp } from './disk.js';
import { type Change, Journal, readJournal } from './journal.js';
import { RECORDS_FILE, RecordFile } from './record-file.js';
import { Seal } from './seal.js';
import { USERS_FILE, UsersFile } from './users-file.js';
import { FORMAT_VERSION, type UsersDocument } from './users-format.js';

/** A larger file would hold up the start; `admin check` reads it, and each record is checked when it is used. */
const VERIFIED_AT_START_BYTES = 16_000_000;
const RESTORE = 'restore a backup with `wordquizzle admin restore BACKUP`';
const RECOVER = '`wordquizzle admin recover`';

/** A data folder, read into memory and brought up to the journal's last record. */
export interface DataFiles {
  seal: Seal;
  usersFile: UsersFile;
  low: Low<UsersDocument>;
  accounts: Accounts;
  records: RecordFile;
  journal: Journal;
}

export function applyTo(
  { accounts, records }: Pick<DataFiles, 'accounts' | 'records'>,
  change: Change,
): Undo {
  return change.kind === 'record' ? records.apply(change) : accounts.apply(change);
}

/**
 * Throws, with the place and the way out, rather than open a folder from which anything would be missing.
 * With `leftOut` it carries on instead, and reports what it could not use.
 */
export async function openDataFiles(
  folder: string,
  log: Log,
  leftOut?: (what: string) => void,
): Promise<DataFiles> {
  const seal = new Seal(folder);
  const usersFile = new UsersFile(join(folder, USERS_FILE), seal, log);
  const low = new Low<UsersDocument>(usersFile, { version: FORMAT_VERSION, journal: 0, users: [] });
  const accounts = await low
    .read()
    .then(() => new Accounts(low.data.users))
    .catch((error) => {
      throw refusal(usersFile.path, messageOf(error), `Mend the file, or ${RESTORE}.`);
    });

  const journalFault =
    leftOut ??
    ((fault: string) => {
      throw new Error(
        `${fault} Nothing was changed. ${RECOVER} keeps all that can still be used; or ${RESTORE}.`,
      );
    });
  const unapplied = readJournal(folder, low.data.journal, (fault) => {
    // An edit or a loss of the file is the likelier cause, and the more useful one to hear of.
    if (!leftOut) checkFollows(usersFile);
    journalFault(fault);
  });
  if (!leftOut && unapplied.length > 0) checkFollows(usersFile);

  const isOrphaned = !usersFile.exists && unapplied.length === 0 && !leftOut;
  const records = await openRecords(join(folder, RECORDS_FILE), seal, log, isOrphaned, leftOut);
  try {
    for (const { place, changes } of unapplied) {
      for (const change of changes) {
        try {
          applyTo({ accounts, records }, change);
        } catch (error) {
          journalFault(`${place}: ${messageOf(error)}`);
        }
      }
    }
    if (usersFile.exists) chmodSync(usersFile.path, OWNER_ONLY);
    if (!leftOut) await usersFile.adopt();
  } catch (error) {
    await records.close();
    throw error;
  }
  const journal = new Journal(folder, unapplied.at(-1)?.position ?? low.data.journal);
  return { seal, usersFile, low, accounts, records, journal };
}

/** The journal's changes were made to the file that the server wrote, and may not fit another. */
function checkFollows({ path, exists, wasEdited }: UsersFile): void {
  if (exists && !wasEdited) return;
  throw refusal(
    path,
    `it ${exists ? 'was edited' : 'is missing'}, and the journal beside it holds changes that it did not have yet.`,
    `To keep both, ${exists ? '' : 'put the file back if you have it, or else '}run ${RECOVER}: it applies those changes to what is there.`,
  );
}

async function openRecords(
  path: string,
  seal: Seal,
  log: Log,
  isOrphaned: boolean,
  leftOut?: (what: string) => void,
): Promise<RecordFile> {
  let records: RecordFile | undefined;
  let reason = 'there is no users.json.';
  try {
    records = new RecordFile(path, seal.marks.recordsBytes);
    if (leftOut || records.bytes <= VERIFIED_AT_START_BYTES) records.verify();
    if (!isOrphaned || records.count === 0) return records;
  } catch (error) {
    reason = messageOf(error).replace(/\.?$/, '.');
    if (!leftOut && !isOrphaned) {
      await records?.close();
      const wayOut = `Put a whole copy back, or ${RESTORE}. ${RECOVER} starts without users' decks and history.`;
      throw refusal(path, reason, wayOut);
    }
  }
  await records?.close();
  seal.marks.recordsBytes = 0;
  if (existsSync(path)) {
    const aside = `${path}.aside-${timestamp()}`;
    renameSync(path, aside);
    (leftOut ?? log)(`${path} was moved to ${aside}: ${reason}`);
  }
  return new RecordFile(path);
}

function refusal(path: string, cause: string, wayOut: string): Error {
  return new Error(`${path}: ${cause} Nothing was changed. ${wayOut}`);
}
