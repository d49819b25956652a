import { open } from 'node:fs/promises';
import { parse } from 'node:path';
import type { OnProgress } from '../../base/progress.js';
import { message } from '../../i18n/messages.js';
import type { ColumnOptions } from '../lists/columns.js';
import { listOf } from '../lists/entries.js';
import { listInEnglish, withPathInErrors } from '../lists/file.js';
import { type PackageChoice, select, suggestedName } from './choice.js';
import { readPackage } from './collection.js';
import { historyOf } from './history.js';
import { tableOfNotes } from './table.js';

export type PackageFile = Awaited<ReturnType<typeof readPackageFile>>;

/** Reads a package for the terminal, so its remarks are in English and name flags. */
export function readPackageFile(
  path: string,
  options: ColumnOptions & PackageChoice,
  onProgress: OnProgress,
) {
  return withPathInErrors(path, async () => {
    const file = await open(path);
    const read = async (position: number, length: number) => {
      const { buffer, bytesRead } = await file.read(new Uint8Array(length), { position });
      return buffer.subarray(0, bytesRead);
    };
    const notes = await file
      .stat()
      .then(({ size }) => readPackage({ size, read }, onProgress))
      .finally(() => file.close());
    const selection = select(notes, options);
    const table = tableOfNotes(selection, options);
    const list = listOf(table, options);
    const history = historyOf(table, list);
    const { decks, noteTypes, leftOut } = selection;
    const hint = decks.length > 1 || noteTypes.length > 1 ? [message('anki.flags')] : [];
    return {
      list: listInEnglish({ ...list, notes: [...list.notes, ...history.remarks, ...hint] }),
      history,
      name: suggestedName(parse(path).base, selection, options),
      decks,
      noteTypes,
      leftOut,
    };
  });
}
