import { fileURLToPath } from 'node:url';
import { fold, quoted } from '../base/text.js';
import { QuizzleError } from '../protocol/errors.js';
import { readDeckFile, readDeckFolder } from '../store/deck-files.js';
import type { Deck } from '../words/deck.js';

/** Inside the package, wherever the server is started and whatever `--data` says. */
const BUILT_IN_FOLDER = new URL('../data/decks', import.meta.url);
const BUILT_IN_DEFAULT = 'it-en';

export interface DeckSettings {
  /** A word list that becomes the default deck. */
  dictionary?: string;
  from?: string;
  to?: string;
}

export interface Decks {
  /** The default comes first. */
  all: Deck[];
  /** The default deck, if no name is given. */
  named(name: string | undefined): Deck;
}

export async function loadDecks({ dictionary, from = 'it', to = 'en' }: DeckSettings): Promise<Decks> {
  const builtIn = await readDeckFolder(fileURLToPath(BUILT_IN_FOLDER));
  const own = dictionary === undefined ? undefined : await readDeckFile(dictionary, { from, to });
  if (own && builtIn.some((deck) => deck.name === fold(own.name))) own.name += '-own';
  const defaultName = own?.name ?? BUILT_IN_DEFAULT;
  const all = own ? [own, ...builtIn] : builtIn;
  all.sort((a, b) => Number(b.name === defaultName) - Number(a.name === defaultName));
  const byKey = new Map(all.map((deck) => [fold(deck.name), deck]));
  return {
    all,
    named(name = defaultName) {
      const deck = byKey.get(fold(name));
      if (!deck) throw new QuizzleError('unknown-deck', `There is no deck named ${quoted(name)}.`);
      return deck;
    },
  };
}
