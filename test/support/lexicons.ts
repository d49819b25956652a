import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { LEXICON_LANGUAGES, Lexicon } from '../../src/words/lexicon.js';
import { ROOT } from './basics.js';

const loaded = new Map();

/** The real word list, through the built worker; nothing for a language that has none. */
export async function lexiconOf(language) {
  if (!LEXICON_LANGUAGES.includes(language)) return undefined;
  if (!loaded.has(language)) {
    const worker = new Worker(join(ROOT, 'dist/lexicon-worker.js'), { workerData: language });
    loaded.set(
      language,
      once(worker, 'message').then(([hashes]) => new Lexicon(hashes)),
    );
  }
  return loaded.get(language);
}
