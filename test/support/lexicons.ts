import { join } from 'node:path';
import { LEXICON_LANGUAGES } from '../../src/words/lexicon.js';
import { readLexicon } from '../../src/workers/lexicons.js';
import { ROOT } from './basics.js';

const loaded = new Map();

/** The word list that the build stored; nothing for a language that has none. */
export async function lexiconOf(language) {
  if (!LEXICON_LANGUAGES.includes(language)) return undefined;
  if (!loaded.has(language)) loaded.set(language, readLexicon(join(ROOT, `dist/lexicon-${language}.bin`)));
  return loaded.get(language);
}
