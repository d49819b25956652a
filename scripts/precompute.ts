// The build runs this from dist, and stores each value where `Precomputed` looks for it.
import { type PrecomputedDeck, readTwoWayFiles } from '../src/storage/built-in-decks.js';
import { builtInFolder, Precomputed } from '../src/storage/precomputed.js';
import { makesQuestion } from '../src/words/judge.js';
import { forwardDeck, reverseDeck } from '../src/words/two-way.js';

const precomputed = new Precomputed();
export const valuesByPath = new Map<string, unknown>();

for (const file of readTwoWayFiles(builtInFolder())) {
  const lines = file.lines();
  for (const deck of [forwardDeck(lines, file), reverseDeck(lines, file)]) {
    const { from, to, cards, levels } = deck;
    const isAsked = cards.map((card) => makesQuestion(card, deck));
    const value: PrecomputedDeck = { from, to, cards, levels, isAsked };
    valuesByPath.set(precomputed.pathOf(`deck-${from}-${to}`), value);
  }
}
