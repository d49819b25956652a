import { counted, printable } from '../../../src/base/text.js';
import { UsageError } from '../../failure.js';
import { deferInterrupts } from '../../interrupts.js';
import { printResult } from '../../output.js';
import { type AdminOptions, onCluster } from './access.js';

export async function migrate(way: 'to-store' | 'to-folder', options: AdminOptions): Promise<void> {
  if (!options.store) throw new UsageError('store-not-named');
  const data = printable(options.data);
  const moved: { users: number; records: number; replays: number; replaced?: string } = await onCluster(
    options,
    (cluster, transfer) =>
      way === 'to-store' ? cluster.migrateToStore(transfer) : cluster.migrateToFolder(transfer),
    deferInterrupts('Nothing was copied'),
  );
  const what = `${counted(moved.users, 'user')}, ${counted(moved.records, 'record')} and ${counted(moved.replays, 'replay')}`;
  const lines =
    way === 'to-store'
      ? [
          `The store now has ${what}. ${data} is left as it was.`,
          'Start each node with `wordquizzle serve --store URL`.',
        ]
      : [
          `${data} now has ${what}. The store is left as it was.`,
          ...(moved.replaced ? [`What the folder held before is kept in ${printable(moved.replaced)}.`] : []),
        ];
  printResult(options, moved, () => lines.join('\n'));
}
