import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { type Log, messageOf } from '../base/failure.js';
import { fold, printable } from '../base/text.js';
import type { BuiltInDecks } from '../domain/decks/decks.js';
import { type DeckContent, lacksAnswers } from '../words/deck.js';
import type { Languages } from '../words/languages.js';
import { forwardDeck, parseTwoWay, reverseDeck, type TwoWayLine } from '../words/two-way.js';
import { builtInFolder, Precomputed } from './precomputed.js';

const DEFAULT_DECK = 'it-en';
const REPORTED_ROWS = 10;

export interface DeckSettings extends Partial<Languages> {
  /** A word list that becomes the default deck. */
  dictionary?: string;
}

/** Every `FROM-TO.tsv` in a folder. `lines` throws if the file has a fault. */
export function readTwoWayFiles(folder: string): (Languages & { lines(): TwoWayLine[] })[] {
  return readdirSync(folder)
    .sort()
    .flatMap((file) => {
      const [, from, to] = /^([a-z]+)-([a-z]+)\.tsv$/.exec(file) ?? [];
      if (!from || !to) return [];
      const path = join(folder, file);
      const bytes = readFileSync(path);
      const lines = () => {
        try {
          return parseTwoWay(bytes.toString());
        } catch (error) {
          throw new Error(`${path}: ${messageOf(error)}`);
        }
      };
      return { from, to, lines };
    });
}

export type PrecomputedDeck = Omit<DeckContent, 'isAsked'> & { isAsked: boolean[] };

function contentOf(stored: PrecomputedDeck | undefined, compute: () => DeckContent): DeckContent {
  if (!stored) return compute();
  let computed: DeckContent | undefined;
  return {
    ...stored,
    isAsked: new Map(stored.cards.map((card, place) => [card, stored.isAsked[place] === true])),
    answersTo(word) {
      computed ??= compute();
      return computed.answersTo?.(word) ?? [];
    },
  };
}

export async function loadBuiltInDecks(
  settings: DeckSettings & { translates: boolean },
  log: Log,
): Promise<BuiltInDecks> {
  const decks = new Map<string, () => DeckContent>();
  const precomputed = new Precomputed();
  const add = (id: string, compute: () => DeckContent) =>
    decks.set(id, () => contentOf(precomputed.read(`deck-${id}`), compute));
  for (const { from, to, lines } of readTwoWayFiles(builtInFolder())) {
    // A fault in an edited file stops the start.
    if (!precomputed.has(`deck-${from}-${to}`)) lines();
    add(`${from}-${to}`, () => forwardDeck(lines(), { from, to }));
    add(`${to}-${from}`, () => reverseDeck(lines(), { from, to }));
  }
  let first = DEFAULT_DECK;
  const { dictionary, from = 'it', to = 'en' } = settings;
  if (dictionary !== undefined) {
    const { entries, skipped, notes } = await (await import('../words/lists/file.js')).readList(dictionary, {
      from,
      to,
    });
    first = printable(parse(dictionary).name.normalize('NFC'));
    if (decks.has(fold(first))) first += '-own';
    decks.set(first, () => ({ from, to, cards: entries }));
    const remarks = [
      ...skipped.slice(0, REPORTED_ROWS).map(({ line, reason }) => `Skipped line ${line}: ${reason}.`),
      ...notes,
    ];
    if (skipped.length > REPORTED_ROWS)
      remarks.push(`\`wordquizzle deck preview\` lists all ${skipped.length} skipped lines.`);
    if (!settings.translates && entries.some(lacksAnswers))
      remarks.push('Translation is off, so the words that have no translation will not be asked.');
    for (const remark of remarks) log(`${printable(dictionary)}: ${remark}`);
  }
  return new Map([...decks].sort(([a], [b]) => Number(b === first) - Number(a === first)));
}
