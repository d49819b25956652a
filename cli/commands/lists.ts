import { parse } from 'node:path';
import { clearLine, cursorTo } from 'node:readline';
import { counted, quoted } from '../../src/base/text.js';
import { importDeck } from '../../src/index.js';
import type { Languages } from '../../src/words/languages.js';
import type { List } from '../../src/words/lists/entries.js';
import { readList } from '../../src/words/lists/file.js';
import type { ListOptions } from '../../src/words/lists/read.js';
import type { ClientOptions } from '../options.js';
import { printResult } from '../output.js';
import { withSavedLogin } from '../session.js';
import { cardsView, importedView, remarksView, translatingView } from '../views/decks.js';

export async function preview(file: string, options: ListOptions & ClientOptions): Promise<void> {
  const { entries, skipped, notes } = await readList(file, options);
  printResult(options, { entries, skipped, notes }, () => cardsView(entries, '(to be translated)'));
  if (!options.json)
    report({ skipped, notes: [...notes, `${counted(entries.length, 'entry', 'entries')} in all.`] });
}

export function importList(
  file: string,
  options: ListOptions & Languages & ClientOptions & { name?: string; replace?: boolean },
): Promise<void> {
  const { name = parse(file).name, from, to, replace } = options;
  return withSavedLogin(options, async (client, { token }) => {
    const [list] = await Promise.all([
      readList(file, options),
      client.request('resume', { token, online: false }),
    ]);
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
