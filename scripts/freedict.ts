import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { addTo } from '../src/words/deck.js';

const FOLDER = '/usr/share/dictd';
const THREE_LETTERS: Record<string, string> = { en: 'eng', it: 'ita', es: 'spa', fr: 'fra', de: 'deu' };
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** Looks words up in Debian's `dict-freedict-FROM-TO`. */
export function openFreeDict(from: string, to: string): (word: string) => string[] {
  const stem = `${FOLDER}/freedict-${THREE_LETTERS[from]}-${THREE_LETTERS[to]}`;
  const articles = gunzipSync(readFileSync(`${stem}.dict.dz`));
  const places = new Map<string, string[][]>();
  for (const line of readFileSync(`${stem}.index`, 'utf8').split('\n')) {
    const [word = '', ...place] = line.split('\t');
    addTo(places, word, place);
  }
  return (word) =>
    (places.get(word.toLowerCase().replace(/['-]/g, '')) ?? []).flatMap((place) => {
      const [start = 0, length = 0] = place.map(numberOf);
      return translationsIn(articles.toString('utf8', start, start + length));
    });
}

/** An index writes its numbers in base 64. */
function numberOf(digits: string): number {
  return [...digits].reduce((number, digit) => number * 64 + DIGITS.indexOf(digit), 0);
}

/** The first line is the headword; examples, notes and cross-references are indented or labelled. */
function translationsIn(article: string): string[] {
  return article
    .split('\n')
    .slice(1)
    .filter((line) => !/^ {2}|^ ?see:/.test(line))
    .flatMap((line) =>
      line.replace(/^\d+\. |<[^>]*>|\[[^\]]*\]|\b(?:sb|sth|jdn|jdm|etw)\.\/?/g, '').split(/[,;]/),
    )
    .map((each) => each.trim())
    .filter(Boolean);
}
