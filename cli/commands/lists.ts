import { parse } from 'node:path';
import { clearLine, cursorTo } from 'node:readline';
import { counted, printable, quoted } from '../../src/base/text.js';
import { message } from '../../src/i18n/messages.js';
import { importDeck } from '../../src/index.js';
import type { List } from '../../src/words/lists/entries.js';
import { readList } from '../../src/words/lists/file.js';
import type { ListOptions } from '../../src/words/lists/read.js';
import { UsageError } from '../failure.js';
import type { ClientOptions } from '../options.js';
import { printResult } from '../output.js';
import { withSavedLogin } from '../session.js';
import { importedView, remarksView, translatingView } from '../views/decks.js';
import { entriesView, layoutView } from '../views/list.js';

export async function preview(file: string, options: ListOptions & ClientOptions): Promise<void> {
  const list = await readList(file, options);
  const { entries, skipped, notes, columns, header, from, to } = list;
  if (!options.json) process.stderr.write(`${layoutView(list)}\n\n`);
  printResult(options, { entries, skipped, notes, columns, header, from, to }, () => entriesView(list));
  if (!options.json)
    report({ skipped, notes: [...notes, `${counted(entries.length, 'entry', 'entries')} in all.`] });
}

export function importList(
  file: string,
  options: ListOptions & ClientOptions & { name?: string; replace?: boolean },
): Promise<void> {
  const { name = parse(file).name, replace } = options;
  return withSavedLogin(options, async (client, { token }) => {
    const [list] = await Promise.all([
      readList(file, options),
      client.request('resume', { token, online: false }),
    ]);
    const { from, to } = list;
    if (!from || !to) {
      const cause = message('list-needs-languages', { missing: from ? 'to' : to ? 'from' : 'both' });
      throw new UsageError('file-unreadable', { path: printable(file), cause });
    }
    const { untranslated, ...stored } = await importDeck(
      client,
      { deck: name, from, to, replace },
      list.entries,
      showProgress,
    ).finally(clearProgress);
    const skipped = list.skipped.concat(
      untranslated.map((index) => ({
        line: list.lines[index] as number,
        reason: `the service has no translation of ${quoted(list.entries[index]?.word ?? '')} but the word itself`,
      })),
    );
    // With two columns there was nothing to guess.
    if (list.columns.length > 2 && !options.json) process.stderr.write(`${layoutView(list)}\n\n`);
    report({ skipped, notes: list.notes });
    printResult(options, { ...stored, skipped: skipped.length > 0 ? skipped : undefined }, () =>
      importedView(stored),
    );
  });
}

function report({ skipped, notes }: Pick<List<string>, 'skipped' | 'notes'>): void {
  process.stderr.write(
    remarksView(skipped, notes)
      .map((line) => `${line}\n`)
      .join(''),
  );
}

function showProgress(done: number, total: number): void {
  clearProgress();
  process.stderr.write(`${translatingView(done, total)}${process.stderr.isTTY ? '' : '\n'}`);
}

function clearProgress(): void {
  if (!process.stderr.isTTY) return;
  clearLine(process.stderr, 0);
  cursorTo(process.stderr, 0);
}
