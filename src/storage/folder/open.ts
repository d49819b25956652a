import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Low } from 'lowdb';
import { codeOf, type Log, messageOf } from '../../base/failure.js';
import { MemoryAccounts, type Undo } from '../../domain/accounts/memory-accounts.js';
import { FORMAT, OLDEST_FORMAT } from '../format.js';
import { OWNER_ONLY, PRIVATE_FOLDER } from './disk.js';
import { RECORDS_FILE, USERS_FILE } from './file-names.js';
import { type Change, Journal, readJournal } from './journal.js';
import { RecordFile } from './record-file.js';
import { Seal } from './seal.js';
import { UsersFile } from './users-file.js';
import type { UsersDocument } from './users-format.js';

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
  /** Makes the opening carry on past faults, and is told each. Use it only on a folder of which there is a copy. */
  leftOut?(what: string): void;
  readsEveryRecord?: boolean;
}

/** Throws, with the place and the way out, rather than open a folder from which anything would be missing. */
export async function openDataFiles(folder: string, log: Log, options: OpenOptions = {}): Promise<DataFiles> {
  const { leftOut, readsEveryRecord } = options;
  const seal = new Seal(folder);
  const recordsPath = join(folder, RECORDS_FILE);
  const { recordsBytes = 0 } = seal.marks;
  // The scan runs while `users.json` is read.
  const scan = RecordFile.startScan(
    recordsPath,
    recordsBytes,
    readsEveryRecord ? Number.POSITIVE_INFINITY : VERIFIED_AT_START_BYTES,
  );
  const usersFile = new UsersFile(join(folder, USERS_FILE), seal, log);
  const low = new Low<UsersDocument>(usersFile, { version: FORMAT, journal: 0, users: [] });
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

  const records = await RecordFile.open(recordsPath, recordsBytes, scan, readsEveryRecord).catch((error) =>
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
  // Only `users.json` says what format the records have. A migration passes over those that are converted already.
  if (!usersFile.exists && (records.count > 0 || unapplied.length > 0)) low.data.version = OLDEST_FORMAT;
  const journal = new Journal(folder, unapplied.at(-1)?.position ?? low.data.journal);
  return { seal, usersFile, low, accounts, records, journal };
}

/** Writes a new data folder. `fill` adds the records, and returns what `users.json` is to hold. */
export async function createDataFolder(
  folder: string,
  fill: (records: RecordFile) => Promise<UsersDocument>,
): Promise<void> {
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  const files = await openDataFiles(folder, () => {});
  const { records, low } = files;
  try {
    low.data = { ...low.data, ...(await fill(records)), journal: 0 };
    flushRecords(files);
    await low.write();
  } finally {
    await records.close();
  }
}

/** Writes the records and `users.json`, removes the journal that they hold, and returns its position. Changes may go on. */
export async function writeSnapshot(files: DataFiles): Promise<number> {
  const { low, accounts, journal } = files;
  // Records go first, since the journal position in `users.json` stands for both files.
  flushRecords(files);
  journal.closeFile();
  const { position } = journal;
  low.data = { ...low.data, journal: position, users: accounts.users() };
  await low.write();
  await journal.cut(position);
  return position;
}

/** Writes the records, and notes their file's size for the seal, which the next write of `users.json` saves. */
function flushRecords({ records, seal }: DataFiles): void {
  records.flush();
  seal.marks.recordsBytes = records.count > 0 ? records.bytes : 0;
}

/** The journal's changes were made to the file that the server wrote, and may not fit another. */
export function checkFollows({ path, exists, wasEdited }: UsersFile): void {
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
