import { messageOf } from '../base/failure.js';
import { printable, quoted } from '../base/text.js';
import type { Card } from '../protocol/messages.js';
import { distinctWords, wordKey } from './judge.js';

export interface Languages {
  from: string;
  to: string;
}

/** A card without answers is translated when it is drawn. */
export interface Deck extends Languages {
  name: string;
  cards: Card[];
}

export const MAX_CARDS = 50_000;
/** Keeps a word within the 500 bytes that MyMemory takes. */
export const MAX_WORD_LENGTH = 150;
const MAX_ANSWERS = 50;

/** Reads one word a line, optionally followed by a tab and its translations between commas. */
export function parseCards(text: string): Card[] {
  const cards = new Map<string, Card>();
  for (const [index, line] of text.split(/\r\n|\r|\n/).entries()) {
    if (line.trim() === '' || line.trimStart().startsWith('#')) continue;
    try {
      addCard(cards, parseLine(line));
    } catch (error) {
      throw new Error(`line ${index + 1}: ${messageOf(error)}`);
    }
  }
  if (cards.size === 0) throw new Error('it holds no words.');
  return [...cards.values()];
}

function parseLine(line: string): Card {
  if (/[\uFFFD\0]/.test(line)) {
    throw new Error(`${quoted(line)} is not UTF-8 text. Save the file as plain text in UTF-8.`);
  }
  const [word = '', translations = '', ...extra] = line.trim().split(/\t+/).map(tidy);
  if (extra.length > 0) throw new Error('there are more than two columns. Put commas between translations.');
  // Asking `cane;dog` as one word would mark every answer to it wrong.
  if (/[;,=|:]|\s[-–—]\s/.test(word)) {
    throw new Error(
      `${quoted(word)} is not one word. Write a word a line, and a tab before any translations.`,
    );
  }
  // Nobody would type these, so an answer that kept them could never be given.
  if (/["<>`*]/.test(line))
    throw new Error(`${quoted(tidy(line))} holds quotes or markup. Write plain words.`);
  const answers = splitSenses(translations);
  for (const part of [word, ...answers]) {
    if (part.length > MAX_WORD_LENGTH)
      throw new Error(`${quoted(part)} is over ${MAX_WORD_LENGTH} characters.`);
    if (printable(part) !== part) throw new Error(`${quoted(part)} holds a control character.`);
  }
  if (wordKey(word) === '') throw new Error(`${quoted(word)} is not a word.`);
  return { word, answers };
}

/** "sofa, couch" and "sofa / couch" are two answers; "bank (river, lake)" is one. */
export function splitSenses(text: string): string[] {
  return (text.match(/(?:\([^()]{0,150}\)|[^,;/]){1,1000}/g) ?? []).map(tidy);
}

function addCard(cards: Map<string, Card>, { word, answers }: Card): void {
  const key = wordKey(word);
  const card = cards.get(key) ?? { word, answers: [] };
  card.answers = distinctWords([...card.answers, ...answers]);
  cards.set(key, card);
  if (card.answers.length > MAX_ANSWERS)
    throw new Error(`${quoted(word)} has over ${MAX_ANSWERS} translations.`);
  if (cards.size > MAX_CARDS) throw new Error(`a deck holds at most ${MAX_CARDS} words.`);
}

/** Drops what nobody can see or type: doubled spaces, and the invisible marks that pasting brings along. */
function tidy(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\u00AD\u200B\u200E\u200F\uFEFF]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}
