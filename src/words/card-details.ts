import { excerpt, printable } from '../base/text.js';
import { type Message, message } from '../i18n/messages.js';
import type { CardDetails } from '../protocol/messages.js';
import { tidy } from './spelling.js';

/** The most characters in each of a card's texts. */
export const DETAIL_LENGTHS = {
  reading: 150,
  example: 500,
  exampleTranslation: 500,
  note: 500,
  forms: 150,
  tags: 150,
} as const;
/** The most forms that a card holds, and the most tags. */
export const MAX_DETAIL_ITEMS = 30;

const TEXTS = ['reading', 'example', 'exampleTranslation', 'note'] as const;
const LISTS = ['forms', 'tags'] as const;

/** A card's details alone, tidied, and without those that are empty. */
export function detailsOf(card: CardDetails): CardDetails {
  const details: CardDetails = {};
  for (const name of TEXTS) {
    const text = card[name] && tidy(card[name]);
    if (text) details[name] = text;
  }
  for (const name of LISTS) {
    const items = card[name]?.map(tidy).filter(Boolean);
    // A verb's forms may repeat: put, put, put.
    if (items?.length) details[name] = name === 'tags' ? [...new Set(items)] : items;
  }
  return details;
}

/** Why a card cannot hold these details, if it cannot. */
export function faultOfDetails(word: string, details: CardDetails): Message | undefined {
  if (LISTS.some((name) => (details[name]?.length ?? 0) > MAX_DETAIL_ITEMS))
    return message('word-too-many-details', { text: excerpt(word), most: MAX_DETAIL_ITEMS });
  for (const name of [...TEXTS, ...LISTS]) {
    const detail = details[name] ?? [];
    for (const text of typeof detail === 'string' ? [detail] : detail) {
      const fault = faultOfText(text, DETAIL_LENGTHS[name]);
      if (fault) return fault;
    }
  }
  return undefined;
}

/** Why a text cannot be stored and shown, if it cannot. */
export function faultOfText(text: string, most: number): Message | undefined {
  if (text.length > most) return message('word-too-long', { text: excerpt(text), most });
  if (text.includes('\uFFFD')) return message('word-misdecoded', { text: excerpt(text) });
  if (printable(text) !== text || !text.isWellFormed())
    return message('word-control-character', { text: excerpt(text) });
  return undefined;
}

/** The details of a repeated word. Notes and tags add up while there is room; of the rest, the first stays. */
export function mergedDetails(first: CardDetails, later: CardDetails): CardDetails {
  const merged = { ...later, ...detailsOf(first) };
  if (first.example && first.example !== later.example && !first.exampleTranslation)
    delete merged.exampleTranslation;
  if (first.note && later.note && !first.note.includes(later.note)) {
    const note = `${first.note}; ${later.note}`;
    if (note.length <= DETAIL_LENGTHS.note) merged.note = note;
  }
  if (first.tags && later.tags)
    merged.tags = [...new Set([...first.tags, ...later.tags])].slice(0, MAX_DETAIL_ITEMS);
  return merged;
}

export function charactersInDetails(details: CardDetails): number {
  let characters = 0;
  for (const name of TEXTS) characters += details[name]?.length ?? 0;
  for (const name of LISTS) for (const item of details[name] ?? []) characters += item.length + 1;
  return characters;
}
