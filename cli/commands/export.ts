import { counted, printable } from '../../src/base/text.js';
import { fetchDeck } from '../../src/index.js';
import { formatForAnki, formatList } from '../../src/words/lists/export.js';
import { writeNewFile } from '../new-file.js';
import type { ClientOptions } from '../options.js';
import { printResult } from '../output.js';
import { asAnyone } from './ask.js';

export async function exportDeck(
  deck: string,
  file: string | undefined,
  options: ClientOptions & { level?: number; anki?: boolean },
): Promise<void> {
  const cards = await asAnyone(options, (client) => fetchDeck(client, deck, options.level));
  const csv = options.anki ? formatForAnki(cards, deck) : formatList(cards);
  if (file === undefined) {
    if (options.json) printResult(options, { deck, entries: cards.length, csv }, String);
    else process.stdout.write(csv);
    return;
  }
  await writeNewFile(file, csv);
  const done = `${printable(file)} has ${counted(cards.length, 'entry', 'entries')}.`;
  printResult(options, { deck, entries: cards.length, file }, () => done);
}
