import { readdir, readFile, stat } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { codeOf, messageOf } from '../base/failure.js';
import { printable } from '../base/text.js';
import { type Deck, type Languages, parseCards } from '../words/deck.js';

const MAX_FILE_BYTES = 10_000_000;

/** Reads every `FROM-TO.tsv` in a folder. */
export async function readDeckFolder(folder: string): Promise<Deck[]> {
  const decks: Deck[] = [];
  for (const file of (await readdir(folder)).sort()) {
    const [, from, to] = /^([a-z]+)-([a-z]+)\.tsv$/.exec(file) ?? [];
    if (from && to) decks.push(await readDeckFile(join(folder, file), { from, to }));
  }
  return decks;
}

/** The deck goes by the name of its file. */
export async function readDeckFile(path: string, { from, to }: Languages): Promise<Deck> {
  try {
    if ((await stat(path)).size > MAX_FILE_BYTES) throw new Error('it is over the limit of 10 MB.');
    const cards = parseCards(legacyHookDecode(await readFile(path), 'utf-8'));
    return { name: printable(parse(path).name.normalize('NFC')), from, to, cards };
  } catch (error) {
    throw new Error(`${path}: ${codeOf(error) === 'ENOENT' ? 'there is no such file.' : messageOf(error)}`);
  }
}
