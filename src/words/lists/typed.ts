import { isFilled, isWide, MAX_ROWS, type Row, tooManyRows } from './table.js';
import { isTitle } from './titles.js';

const BRACKETED = /\([^()\n]{0,150}\)|\[[^[\]\n]{0,150}\]/g;
/** A list's numbers and bullets. Word's own bullets are private characters or an "o", and a chat's are emoji. */
export const ITEM_MARK =
  /^\s*(?:\d{1,5}[.)](?!\d)\s*(?=[^\s\-–—=:,;])|(?:[a-z]\)|\d{1,5}-)\s+|[-*+>•·◦▪–■□●○☐❖➢➤✓\uF0A7\uF0B7\uF0D8]\s+(?:\[[ x]\] )?|(?:o\t|(?:\p{Extended_Pictographic}(?:\uFE0F|\u200D|\p{Emoji_Modifier}){0,2}){1,4} +)(?=[\p{L}¿¡].*(?:[=:–—→]| - )))/u;

// A separator's first group, if it has one, belongs to the word. Safari 15 cannot look behind.
const TAB = /(\S)\s*\t(?=.*\S)/;
const DOUBLE_COLON = /:{2,3}/;
/** What people type between a word and its meaning, the surest first. */
export const SURE_SEPARATORS = [DOUBLE_COLON, /<?[-=]{1,2}>|>>|==?|[＝→⇒↔⇔⟶➔➜➡]/, /\s[-－‐−]{1,3}\s|[–—―]/];
export const WEAK_SEPARATORS = [
  /(\D):|:(?!\d)|[：｜]/,
  /([\p{L})])-\s|([^,])\s-(?=\p{L})/u,
  /(\S) {3}| (?:\.{3}|…|>) /,
  /\.{4}|…{3,}/,
];
const SEPARATORS = [TAB, ...SURE_SEPARATORS, ...WEAK_SEPARATORS];
const OTHER_SCRIPT = '[^\\P{L}\\p{sc=Latin}]';
/** "눈 snow", "snow 눈" */
export const CHANGE_OF_SCRIPT = new RegExp(
  `(^\\P{sc=Latin}*${OTHER_SCRIPT}[\\p{M}.?!。？！）]{0,3}(?: ?\\(_*\\))?) +(?=[(¿¡]?\\p{sc=Latin})|(^[\\p{sc=Latin}\\P{L}]*[\\p{sc=Latin}.?!)]) +(?=${OTHER_SCRIPT})`,
  'u',
);
/** "nix, nivis f. snow" */
export const AFTER_GENDER = /( [mfn]\.(?:\/[fn]\.| ?pl\.)?),? +(?=\p{L})/u;
/** "snow [snəʊ] neige", "snow /snəʊ/ neige" and "snow (n) neige". */
const AFTER_BRACKETS = /([^\s)] (?:\(_+\)|\/[^\s/][^/]{0,60}\/)) +(?=\p{L})/u;
/** These are also parts of words and hints, so each separates only where nearly every line has it. */
const DOUBTFUL_SEPARATORS = [
  /[；؛]/,
  /(\S) {2}| [~～] /,
  CHANGE_OF_SCRIPT,
  AFTER_GENDER,
  AFTER_BRACKETS,
  /(\p{L})-(?=\p{L})/u,
  /\/+(?!\p{L}$)/u,
  /[，\u3000]/,
  /[、،－・／՝]/,
];
/** "ser (to be)", but not "la casa (f.)". */
const MEANING_IN_BRACKETS = /^([^()]+) \(((?!(?:[mfn]|pl|adj|adv|noun|verb|der|die|das)\b)[^()]+)\)$/i;
/** "猫 ねこ" before the meaning, or "māo cat" after the word. */
const WORD_AND_KANA = /^(\S*\p{sc=Han}\S*)\s+([\p{sc=Hiragana}\p{sc=Katakana}ー]+)$/u;
const PINYIN_AND_MEANING = /^((?:[a-zü]*[āēīōūǖáéíóúǘǎěǐǒǔǚàèìòùǜ]\S* +)+)(\S.*)/i;
const SHARED_LINE_SEPARATOR = /=|\s[-–—→]\s/;
/** Two may be one entry: "go - went, gone - gehen". */
const LEAST_SHARED_PAIRS = 3;
const SEARCHED_LENGTH = 1000;
const SAMPLE_LINES = 1000;
const MAX_TYPED_COLUMNS = 6;

/** Hides what is in brackets, and keeps every position. */
export function masked(text: string): string {
  return text.replace(BRACKETED, (part) => `(${'_'.repeat(part.length - 2)})`);
}

/** Splits a table of one column, such as "chat - cat", into two or more. Any other table stays as it is. */
export function splitTyped(rows: Row[]): Row[] {
  if (rows.some(isWide)) return rows;
  const texts = rows.map(typedText);
  const sample = texts.slice(0, SAMPLE_LINES).filter((text) => !isTitle(text));
  const countOf = (split: (text: string) => string[]) =>
    sample.filter((text) => split(text).length > 1).length;
  const by = (separators: RegExp[]) => (text: string) => splitAt(text, separators);
  // The list's usual separator goes first, so that another one may stand in a meaning: "igual - the = sign".
  const counts = new Map(SEPARATORS.map((separator) => [separator, countOf(by([separator]))]));
  const most = Math.max(...counts.values());
  const usual = SEPARATORS.filter((separator) => counts.get(separator) === most).slice(0, 1);
  const typed = by([TAB, DOUBLE_COLON, ...usual, ...SEPARATORS]);
  const doubtful = [
    ...DOUBTFUL_SEPARATORS.map((separator) => by([separator])),
    (text: string) => MEANING_IN_BRACKETS.exec(text)?.slice(1) ?? [text],
  ];
  const isCommon = (split: (text: string) => string[]) =>
    sample.length >= 2 && countOf(split) >= 0.8 * sample.length;
  const isSure = (split: (text: string) => string[], at: number) =>
    isCommon(split) && (sample.length >= 3 || DOUBTFUL_SEPARATORS[at] === CHANGE_OF_SCRIPT);
  const split = (isCommon(typed) ? undefined : doubtful.find(isSure)) ?? typed;
  const cells = withReadings(withTellingEmoji(texts.map(split), rows));
  return rows.map(({ line }, at) => ({ line, cells: cells[at] as string[] }));
}

/** An emoji is no bullet where it alone tells two words apart: "☀️ Es ist", "🌧️ Es ist". */
function withTellingEmoji(split: string[][], rows: Row[]): string[][] {
  const emoji = rows.map(({ cells }) => {
    const [mark = ''] = ITEM_MARK.exec(cells.find(isFilled) ?? '') ?? [];
    return /\p{Extended_Pictographic}/u.test(mark) ? mark.trimStart() : '';
  });
  if (!emoji.some(Boolean)) return split;
  const emojiOf = new Map<string, Set<string>>();
  for (const [at, [word = '']] of split.entries())
    emojiOf.set(word, (emojiOf.get(word) ?? new Set<string>()).add(emoji[at] as string));
  return split.map(([word = '', ...rest], at) => [
    emojiOf.get(word)?.size === 1 ? word : emoji[at] + word,
    ...rest,
  ]);
}

/** Gives each pair a row of its own, in a list that has several on a line: "un = one, deux = two, trois = three". */
export function onePairPerRow(rows: Row[]): Row[] {
  const pairsOf = (row: Row) => pairsIn(typedText(row));
  const isShared = (row: Row) => pairsOf(row).length >= LEAST_SHARED_PAIRS;
  if (rows.some(isWide) || !rows.slice(0, SAMPLE_LINES).some(isShared)) return rows;
  const split: Row[] = [];
  for (const row of rows) {
    const pairs = pairsOf(row);
    if (pairs.length < 2) split.push(row);
    else for (const pair of pairs) split.push({ line: row.line, cells: [pair] });
    if (split.length > MAX_ROWS) throw tooManyRows();
  }
  return split;
}

/** A piece without a separator is a further meaning of the pair before it. */
function pairsIn(text: string): string[] {
  const pairs: string[] = [];
  for (const { 0: piece, index } of masked(text).matchAll(/[^,;]+/g)) {
    const sides = piece.split(SHARED_LINE_SEPARATOR).length;
    const end = index + piece.length;
    if (sides > 2 || (sides === 1 && pairs.length === 0)) return [];
    pairs.push(sides === 2 ? text.slice(index, end) : `${pairs.pop()}${text.slice(index - 1, end)}`);
  }
  return pairs;
}

/** A line without its number or bullet, or the tag that marks it as a flashcard. A colon leaves its word's emphasis. */
export function typedText({ cells }: Row): string {
  const text = (cells.find(isFilled) ?? '')
    .replace(ITEM_MARK, '')
    .replace(/:(\*\*?|__?) /, '$1: ')
    .trim();
  return text.includes('::') ? text.replace(/ (?:#\p{L}[\p{L}\d/-]{0,60}|\^\w{1,20})$/u, '') : text;
}

function splitAt(text: string, separators: RegExp[]): string[] {
  const visible = masked(text.slice(0, SEARCHED_LENGTH));
  for (const separator of separators) {
    const found = separator.exec(visible);
    if (!found) continue;
    const kept = found.slice(1).find(Boolean) ?? '';
    const [start, mark] = [found.index + kept.length, found[0].slice(kept.length)];
    if (start === 0 || (mark === ':' && start === text.length - 1)) continue;
    const rest = text.slice(start + mark.length).replace(/^\.+/, '');
    return [text.slice(0, start), ...furtherCells(rest, mark)].map(withoutQuotes);
  }
  return [text];
}

/** "chat - n.m. - cat" has three columns, and so has a line with two wide gaps. */
function furtherCells(rest: string, mark: string): string[] {
  if (mark === '   ') return splitAll(rest.trim().replace(/ {3,}/g, mark), mark);
  if (mark === ':') return splitAll(rest, ' : ');
  if (mark === '–') return splitAll(rest, ' – ');
  return /^\s-+\s$/.test(mark) ? splitAll(rest, mark) : [rest];
}

function withoutQuotes(cell: string): string {
  return cell.includes('"') ? (/^"([^"]+)",?$/.exec(cell.trim())?.[1] ?? cell) : cell;
}

function splitAll(text: string, mark: string): string[] {
  if (!text.includes(mark)) return [text];
  let end = 0;
  return masked(text)
    .split(mark, MAX_TYPED_COLUMNS)
    .map(({ length }, at) => {
      const start = end;
      end += length + mark.length;
      return text.slice(start, at === MAX_TYPED_COLUMNS - 1 ? undefined : start + length);
    });
}

/** Gives the readings a column of their own, where most lines have one beside their Chinese characters. */
function withReadings(rows: string[][]): string[][] {
  if (!rows.slice(0, SAMPLE_LINES).some(([word = '']) => /\p{sc=Han}/u.test(word))) return rows;
  const split = rows.map(([word = '', meaning = '', ...rest]) => {
    const [, kanji, kana] = WORD_AND_KANA.exec(word.trim().slice(0, SEARCHED_LENGTH)) ?? [];
    const [, pinyin, after] = PINYIN_AND_MEANING.exec(meaning.trim().slice(0, SEARCHED_LENGTH)) ?? [];
    return [kanji ?? word, kana ?? pinyin ?? '', kana ? meaning : (after ?? meaning), ...rest];
  });
  const isCommon = split.filter(([, reading]) => reading).length >= rows.length / 2;
  return isCommon && rows.every(({ length }) => length <= 2) ? split : rows;
}
