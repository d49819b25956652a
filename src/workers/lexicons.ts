import { readFile } from 'node:fs/promises';
import type { Judging } from '../words/judge.js';
import { baseLanguage } from '../words/languages.js';
import { LEXICON_LANGUAGES, Lexicon } from '../words/lexicon.js';

const lexicons = new Map<string, Promise<Lexicon>>();

/** What the judge needs for a deck. A word list is read once. */
export async function judgingFor({
  from,
  to,
  strict,
}: Omit<Judging, 'lexicon' | 'rulings'>): Promise<Judging> {
  const language = LEXICON_LANGUAGES.find((each) => each === baseLanguage(to));
  if (!language) return { from, to, strict };
  let lexicon = lexicons.get(language);
  if (!lexicon) {
    lexicon = readLexicon(new URL(`./lexicon-${language}.bin`, import.meta.url));
    lexicon.catch(() => lexicons.delete(language));
    lexicons.set(language, lexicon);
  }
  return { from, to, strict, lexicon: await lexicon };
}

/** Reads one of the files that scripts/lexicons.ts writes during the build. */
export async function readLexicon(file: URL | string): Promise<Lexicon> {
  const { buffer, byteOffset, length } = await readFile(file);
  return new Lexicon(new Uint32Array(buffer, byteOffset, length / Uint32Array.BYTES_PER_ELEMENT));
}
