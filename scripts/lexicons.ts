// The build runs this from dist. The word lists are thus needed only for the build, and a server reads no more than these files.
import { writeFileSync } from 'node:fs';
import { languageOf } from '../src/words/languages.js';
import { LEXICON_LANGUAGES, Lexicon } from '../src/words/lexicon.js';
import { realWords } from './real-words.js';

for (const language of LEXICON_LANGUAGES) {
  const { bits } = Lexicon.of(await realWords(language), languageOf(language));
  writeFileSync(new URL(`./lexicon-${language}.bin`, import.meta.url), bits);
}
