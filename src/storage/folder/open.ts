import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Low } from 'lowdb';
import { codeOf, type Log, messageOf } from '../../base/failure.js';
import { MemoryAccounts, type Undo } from '../../domain/accounts/memory-accounts.js';
import { OWNER_ONLY } from './disk.js';
import { RECORDS_FILE, USERS_FILE } from './file-names.js';
import { type Change, Journal, readJournal } from './journal.js';
import { RecordFile } from './record-file.js';
import { Seal } from './seal.js';
import { UsersFile } from './users-file.js';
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
  accounts: MemoryAccounts;
  records: RecordFile;
  journal: Journal;
}

export function applyTo(
  { accounts, records }: Pick<DataFiles, 'accounts' | 'records'>,
  change: Change,
): Undo {
  return change.kind === 'record' ? records.apply(change) : accounts.apply(change);
}

export interface OpenOptions {
  /** For a folder of which there is a copy. It carries on past a fault, and is told what could not be used. */
  leftOut?(what: string): void;
  readsEveryRecord?: boolean;
}

/** Throws, with the place and the way out, rather than open a folder from which anything would be missing. */
export async function openDataFiles(folder: string, log: Log, options: OpenOptions = {}): Promise<DataFiles> {
  const { leftOut, readsEveryRecord } = options;
  const seal = new Seal(folder);
  const recordsPath = join(folder, RECORDS_FILE);
  const { recordsBytes = 0 } = seal.marks;
  // It runs while `users.json` is read.
  const walk = RecordFile.startWalk(
    recordsPath,
    recordsBytes,
    readsEveryRecord ? Number.POSITIVE_INFINITY : VERIFIED_AT_START_BYTES,
  );
  const usersFile = new UsersFile(join(folder, USERS_FILE), seal, log);
  const low = new Low<UsersDocument>(usersFile, { version: FORMAT_VERSION, journal: 0, users: [] });
  const accounts = await low
    .read()
    .then(() =>
      usersFile.isOwn ? new MemoryAccounts(low.data.users) : MemoryAccounts.checked(low.data.users),
    )
    .catch((error) => {
      const wayOut =
        codeOf(error) === 'EACCES'
          ? 'Give the folder and its files to the user who runs the server.'
          : `Mend the file, or ${RESTORE}.`;
      throw refusal(usersFile.path, messageOf(error), wayOut);
    });

  const journalFault =
    leftOut ??
    ((fault: string) => {
      throw new Error(
        `${fault} Nothing was changed. ${RECOVER} keeps all that can still be used; or ${RESTORE}.`,
      );
    });
  const unapplied = readJournal(folder, low.data.journal, log, (fault) => {
    // An edit or a loss of the file is the likelier cause, and the more useful one to hear of.
    if (!leftOut) checkFollows(usersFile);
    journalFault(fault);
  });
  if (!leftOut && unapplied.length > 0) checkFollows(usersFile);

  if (!leftOut && !usersFile.exists && seal.marks.users)
    throw refusal(
      usersFile.path,
      'it is missing.',
      `Put it back, or ${RESTORE}. To begin anew, use an empty folder.`,
    );

  const records = await RecordFile.open(recordsPath, recordsBytes, walk).catch((error) =>
    withoutRecords(recordsPath, error, options),
  );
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

function withoutRecords(path: string, error: unknown, { leftOut }: OpenOptions): Promise<RecordFile> {
  const cause = messageOf(error).replace(/\.?$/, '.');
  if (!leftOut)
    throw refusal(
      path,
      cause,
      `Put a whole copy back, or ${RESTORE}. ${RECOVER} starts without users' decks and history.`,
    );
  leftOut(`${path}, with users' decks and history: ${cause}`);
  rmSync(path, { force: true });
  return RecordFile.open(path);
}

function refusal(path: string, cause: string, wayOut: string): Error {
  return new Error(`${path}: ${cause} Nothing was changed. ${wayOut}`);
}
