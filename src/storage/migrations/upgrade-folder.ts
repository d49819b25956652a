import { setImmediate } from 'node:timers/promises';
import type { Log } from '../../base/failure.js';
import type { BuiltInDecks } from '../../domain/decks/decks.js';
import { commitRestore, finishRestore } from '../folder/backup.js';
import { withDraft } from '../folder/drafts.js';
import { whileWriting } from '../folder/locks.js';
import { createDataFolder, openDataFiles } from '../folder/open.js';
import { FORMAT } from '../format.js';
import { loadStepTo } from './steps.js';

const RECORDS_PER_FLUSH = 10_000;

/**
 * Brings a folder, whose lock the caller holds, to the current format. Each step writes new files, which are swapped
 * in as a backup would be. So a crash leaves one format or the other, and the former files are kept as a backup.
 */
export async function upgradeFolder(
  folder: string,
  from: number,
  builtInDecks: BuiltInDecks,
  log: Log,
): Promise<void> {
  for (let format = from + 1; format <= FORMAT; format++) {
    log(`Upgrading ${folder} to format ${format}.`, { level: 'info', event: 'upgrading' });
    await withDraft(folder, (staged) =>
      whileWriting(folder, async () => {
        await writeConverted(folder, staged, format, builtInDecks);
        commitRestore(folder, staged, 'upgrade');
      }),
    );
    finishRestore(folder, log);
  }
}

async function writeConverted(
  source: string,
  target: string,
  format: number,
  builtInDecks: BuiltInDecks,
): Promise<void> {
  const { convertRecords } = await loadStepTo(format);
  const {
    low,
    accounts,
    records: before,
  } = await openDataFiles(source, () => {}, { readsEveryRecord: true });
  try {
    before.flush();
    await createDataFolder(target, async (after) => {
      const users = accounts.users();
      const builtInCards = (deck: string) => builtInDecks.get(deck)?.().cards;
      let count = 0;
      for (const [key, value] of convertRecords({ users, before, after, builtInCards })) {
        after.apply({ kind: 'record', key, value });
        if (++count % RECORDS_PER_FLUSH > 0) continue;
        after.flush();
        // In a cluster, a timer tells the other nodes that this one is still at work.
        await setImmediate();
      }
      return { ...low.data, version: format, users };
    });
  } finally {
    await before.close();
  }
}
