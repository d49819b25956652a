import { strToU8, zipSync } from 'fflate';
import { type OnProgress, partOf } from '../base/progress.js';
import { fold } from '../base/text.js';
import type { DeckSummary, Report } from '../protocol/messages.js';
import { csvFile, csvLine } from '../words/lists/csv.js';
import { formatList } from '../words/lists/export.js';
import type { Client } from './client.js';
import { fetchDeck, requestPatiently } from './decks.js';

export interface Archive {
  zip: Uint8Array<ArrayBuffer>;
  decks: number;
  answers: number;
  results: number;
}

const ANSWER_COLUMNS = ['time', 'deck', 'word', 'kind', 'verdict', 'typed', 'spelling', 'grade'] as const;

/** A zip archive of the user's decks, answers, results and settings, in the formats of docs/your-data.md. */
export async function downloadAccount(client: Client, onProgress: OnProgress = () => {}): Promise<Archive> {
  const answers: string[] = [];
  await eachPage(partOf(onProgress, 0, 0.5), async (offset) => {
    const page = await requestPatiently(client, 'pastAnswers', { offset });
    for (const answer of page.answers) answers.push(csvLine(ANSWER_COLUMNS.map((column) => answer[column])));
    return page;
  });

  // A match that ends meanwhile pushes the others back, so that one comes twice.
  const results = new Map<string, Report>();
  await eachPage(partOf(onProgress, 0.5, 0.7), async (offset) => {
    const page = await requestPatiently(client, 'pastResults', { offset });
    for (const result of page.results) results.set(result.match, result);
    return page;
  });

  const decks = (await requestPatiently(client, 'decks', {})).decks.filter(isOwn);
  const files: Record<string, Uint8Array> = {};
  const index = [csvLine(['deck', 'from', 'to', 'entries', 'file'])];
  for (const [done, { deck, from, to }] of decks.entries()) {
    await onProgress(0.7 + (0.3 * done) / decks.length);
    const cards = await fetchDeck(client, deck);
    const file = `decks/${fileNameOf(deck)}.csv`;
    files[file] = strToU8(formatList(cards));
    index.push(csvLine([deck, from, to, cards.length, file]));
  }

  const settings = await requestPatiently(client, 'studySettings', {});
  const zip = zipSync(
    {
      'decks.csv': strToU8(csvFile(index)),
      ...files,
      'answers.csv': strToU8(csvFile([csvLine(ANSWER_COLUMNS), ...answers])),
      'results.json': strToU8(
        `[\n${Array.from(results.values(), (each) => JSON.stringify(each)).join(',\n')}\n]\n`,
      ),
      'settings.json': strToU8(`${JSON.stringify(settings)}\n`),
    },
    { level: 1 },
  );
  return { zip, decks: decks.length, answers: answers.length, results: results.size };
}

async function eachPage(
  onProgress: OnProgress,
  fetchPage: (offset: number) => Promise<{ next: number; total: number }>,
) {
  for (let offset = 0; ; ) {
    const { next, total } = await fetchPage(offset);
    if (next >= total) return;
    offset = next;
    await onProgress(next / total);
  }
}

function isOwn({ deck, levels }: DeckSummary): boolean {
  return !levels && !deck.includes('/');
}

/** Windows can make no file that is named after a device. */
function fileNameOf(deck: string): string {
  return /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/.test(fold(deck)) ? `_${deck}` : deck;
}
