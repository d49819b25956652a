import { parse } from 'node:path';
import { clearLine, cursorTo } from 'node:readline';
import { counted, printable, quoted } from '../../src/base/text.js';
import { importPackage } from '../../src/client/anki.js';
import { message } from '../../src/i18n/messages.js';
import { importDeck } from '../../src/index.js';
import { type PackageFile, readPackageFile } from '../../src/words/anki/file.js';
import { isPackageName } from '../../src/words/anki/source.js';
import type { List } from '../../src/words/lists/entries.js';
import { readList } from '../../src/words/lists/file.js';
import { proposedLanguages } from '../../src/words/lists/guess-language.js';
import type { ListOptions } from '../../src/words/lists/read.js';
import { UsageError } from '../failure.js';
import type { ClientOptions } from '../options.js';
import { printResult } from '../output.js';
import { withShareBar } from '../progress-bar.js';
import { withSavedLogin } from '../session.js';
import { newInPackageView, partsView } from '../views/anki.js';
import { importedView, remarksView, translatingView } from '../views/decks.js';
import { entriesView, layoutView } from '../views/list.js';

type ReadOptions = ListOptions & ClientOptions & { ankiDeck?: string[]; noteType?: string[] };

/** `anki` is what an Anki package holds besides its list. */
async function read(file: string, options: ReadOptions): Promise<{ list: List<string>; anki?: PackageFile }> {
  if (!isPackageName(file)) {
    if (options.ankiDeck || options.noteType) throw new UsageError('anki-flags-without-package');
    return { list: await readList(file, options) };
  }
  const choice = { ...options, ankiDecks: options.ankiDeck, noteTypes: options.noteType };
  const anki = await withShareBar('Reading', (onProgress) => readPackageFile(file, choice, onProgress));
  return { list: anki.list, anki };
}

export async function preview(file: string, options: ReadOptions): Promise<void> {
  const { list, anki } = await read(file, options);
  const { entries, skipped, notes, columns, header, from, to } = list;
  const likely = list.likely.from || list.likely.to ? list.likely : undefined;
  if (!options.json)
    process.stderr.write(`${anki ? partsView(anki) : ''}${layoutView(list, Boolean(anki))}\n\n`);
  const { decks, noteTypes, leftOut } = anki ?? {};
  printResult(
    options,
    { entries, skipped, notes, columns, header, from, to, likely, decks, noteTypes, leftOut },
    () => entriesView(list),
  );
  if (!options.json)
    report({ skipped, notes: [...notes, `${counted(entries.length, 'entry', 'entries')} in all.`] });
}

export function importList(
  file: string,
  options: ReadOptions & { name?: string; replace?: boolean },
): Promise<void> {
  return withSavedLogin(options, async (client, { token }) => {
    const [{ list, anki }] = await Promise.all([
      read(file, options),
      client.request('resume', { token, online: false }),
    ]);
    const { from, to } = list;
    if (!from || !to) {
      const proposed = proposedLanguages(list);
      const cause = message('list-needs-languages', {
        missing: from ? 'to' : to ? 'from' : 'both',
        from: proposed.from ?? 'fr',
        to: proposed.to ?? 'en',
      });
      throw new UsageError('file-unreadable', { path: printable(file), cause });
    }
    const target = {
      deck: options.name ?? anki?.name ?? parse(file).name,
      from,
      to,
      replace: options.replace,
    };
    const fromAnki =
      anki &&
      (await withShareBar('Importing', (onProgress) =>
        importPackage(client, target, list.entries, anki.history, onProgress),
      ));
    const { untranslated, ...stored } =
      fromAnki ?? (await importDeck(client, target, list.entries, showProgress).finally(clearProgress));
    const skipped = list.skipped.concat(
      untranslated.map((index) => ({
        line: list.lines[index] as number,
        reason: `the service has no translation of ${quoted(list.entries[index]?.word ?? '')} but the word itself`,
      })),
    );
    // The layout is shown only if the roles of further columns had to be guessed.
    if (list.columns.length > 2 && !options.json)
      process.stderr.write(`${layoutView(list, Boolean(anki))}\n\n`);
    report({ skipped, notes: list.notes });
    printResult(
      options,
      {
        ...stored,
        ...(anki && { leftOut: anki.leftOut, notes: list.notes }),
        skipped: skipped.length > 0 ? skipped : undefined,
      },
      () => `${fromAnki ? `${newInPackageView(fromAnki)}\n` : ''}${importedView(stored)}`,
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
