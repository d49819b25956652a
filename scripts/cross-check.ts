// Lists where a built-in deck and FreeDict disagree. docs/words.md says how to run and read it.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Deck } from '../src/words/deck.js';
import { judge } from '../src/words/judge.js';
import { languageOf } from '../src/words/languages.js';
import { withoutHint, withoutOpener } from '../src/words/spelling.js';
import { forwardDeck, parseTwoWay, reverseDeck } from '../src/words/two-way.js';
import { openFreeDict } from './freedict.js';

function crossCheck(deck: Deck, opposite: Deck): void {
  const lookUp = openFreeDict(deck.from, deck.to);
  const seen = new Set<string>();
  let [found, agreed] = [0, 0];
  for (const { word } of deck.cards) {
    const headword = withoutOpener(withoutHint(word).toLowerCase(), languageOf(deck.from));
    const card = deck.lookUp(headword);
    const theirs = [...new Set(lookUp(headword))];
    if (!card || theirs.length === 0 || seen.has(headword)) continue;
    seen.add(headword);
    const refused = theirs.filter((each) => judge(each, card, deck).verdict !== 'right');
    // FreeDict lists many rare senses. Those worth a look are words that a learner has met.
    const common = refused.filter((each) => opposite.lookUp(each));
    const shareASense = refused.length < theirs.length;
    found++;
    if (shareASense) agreed++;
    if (!shareASense)
      console.log(`NONE\t${word}\t${card.answers.join(', ')}\t${refused.slice(0, 8).join(', ')}`);
    else if (common.length > 0) console.log(`MORE\t${word}\t${common.join(', ')}`);
  }
  console.error(
    `${deck.from}-${deck.to}: FreeDict has ${found} of the words, and shares a sense for ${agreed}.`,
  );
}

for (const file of process.argv.slice(2)) {
  const [from = '', to = ''] = basename(file, '.tsv').split('-');
  const lines = parseTwoWay(readFileSync(file, 'utf8'));
  const [forward, reverse] = [
    new Deck(forwardDeck(lines, { from, to })),
    new Deck(reverseDeck(lines, { from, to })),
  ];
  crossCheck(forward, reverse);
  crossCheck(reverse, forward);
}
