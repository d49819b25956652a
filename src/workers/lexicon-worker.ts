import { parentPort, workerData } from 'node:worker_threads';
import { realWords } from '../storage/real-words.js';
import { languageOf } from '../words/languages.js';
import { Lexicon, type LexiconLanguage } from '../words/lexicon.js';

const language = workerData as LexiconLanguage;
const { hashes } = Lexicon.of(await realWords(language), languageOf(language));
parentPort?.postMessage(hashes, [hashes.buffer]);
