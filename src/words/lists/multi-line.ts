import { fold } from '../../base/text.js';
import { ANY_GRAMMAR, type Grammar, grammarOf, openerOf } from '../notation/grammar.js';
import { plainText } from './cells.js';
import { areExamplesOf, isNumberOrDate, isSentence, SAMPLE_LENGTH, type Values } from './content.js';
import { likelyLanguage } from './guess-language.js';
import { headingsIn } from './headings.js';
import { isFilled, isWide, type Row, type Table } from './table.js';
import { isTitle, namesSection } from './titles.js';
import { ITEM_MARK, typedText } from './typed.js';

const MAX_LABELS = 8;
const LABEL = /^\p{L}.{0,30}$/u;
const MEANING_MARK = /^(?:[-=]>|[=→⇒]) */;
const LEAST_PAIRS = 3;
/** In a shorter list, unknown labels are more likely words that have several rows. */
const LEAST_CARDS_WITH_UNKNOWN_LABELS = 5;
/** The rest may be titles, or cards that lack a line. */
const USUAL_SHARE = 0.8;
/** A word, its meaning, an example and the example's translation. */
const MOST_GUESSED_LINES = 4;
/** Where lines take turns by language, one that is missing spoils only those after it. */
const TURNS_SEEN = 16;
const SAMPLE_LINES = 200;

type Joined = Pick<Table, 'rows' | 'header'> & { linesPerCard: number };
/** The lines of a list in groups, each of which is a card or stays as it is. */
type Groups = { groups: Row[][]; isCard(group: Row[]): boolean };

/** The ways in which a list shows that a line starts a card. */
const STARTS: ((row: Row, above: Row) => boolean)[] = [
  followsBlankLine,
  ({ cells }) => /^\S/.test(cells[0] ?? ''),
  hasItemMark,
  (row) => !hasItemMark(row),
  (row) => !MEANING_MARK.test(textOf(row)),
];

/**
 * Makes a row of each card in a list whose cards take several lines, or returns nothing for any other list. `lines` are
 * the rows as they were read, and `cut` the same after they were split at typed separators.
 */
export function joinedLines(lines: Row[], cut: Row[], linesPerCard: number | undefined): Joined | undefined {
  if (linesPerCard === 1) return undefined;
  const hasPairs = cut.filter(isWide).length > (1 - USUAL_SHARE) * cut.length;
  const labelled = hasPairs ? labelledCards(cut) : undefined;
  if (labelled) return { ...labelled, linesPerCard: linesPerCard ?? 2 };
  const found = linesPerCard ? groupsOfSize(lines, linesPerCard) : guessedGroups(lines, hasPairs);
  if (!found) return undefined;
  const { groups, isCard } = found;
  return {
    rows: groups.flatMap((group) => (isCard(group) ? rowOf(group) : group.map((row) => rowOf([row])))),
    linesPerCard: linesPerCard ?? groups.find(isCard)?.length ?? 2,
  };
}

/** Whether a list that was read as bare words seems to hold their meanings too: in turn, below them or beside them. */
export function mixesLanguages(lines: Row[]): boolean {
  const texts = lines
    .slice(0, SAMPLE_LINES)
    .map((row) => textOf(row).slice(0, SAMPLE_LENGTH))
    .filter((text) => !isTitle(text) && !isNumberOrDate(text));
  const halves = <T>(items: T[]) => [items.slice(0, items.length / 2), items.slice(items.length / 2)];
  const inTurn = (some: string[]) => [0, 1].map((side) => some.filter((_, at) => at % 2 === side));
  const ofEachLine = [0, 1].map((side) =>
    texts.map((text) => halves(text.split(' '))[side]?.join(' ') ?? ''),
  );
  const splits = [
    inTurn(texts.slice(0, TURNS_SEEN)),
    inTurn(texts.slice(-TURNS_SEEN)),
    halves(texts),
    ofEachLine,
  ];
  return splits.some(
    ([some = [], others = []]) => isOtherLanguage(some, others) || isOtherLanguage(others, some),
  );
}

/** Neighbours share their articles, so it may be plain only that `texts` are not in the language of `known`. */
function isOtherLanguage(texts: string[], known: string[]): boolean {
  const language = likelyLanguage(known);
  if (!language) return false;
  const foreign = texts.filter((text) => opensAs(text, ANY_GRAMMAR) && !opensAs(text, grammarOf(language)));
  return (likelyLanguage(texts) ?? language) !== language || foreign.length > Math.max(2, texts.length / 2);
}

/** Whether a text starts with one of the language's articles, or its "to". */
function opensAs(text: string, grammar: Grammar): boolean {
  return openerOf(text.toLowerCase().split(' ', 2), grammar) !== undefined;
}

/** "Q: chat", then "A: cat". The labels become the header, and the first of them starts a card. */
function labelledCards(cut: Row[]): Pick<Table, 'rows' | 'header'> | undefined {
  const labels: string[] = [];
  const rows: Row[] = [];
  let open: { cells: string[]; column: number; line: number } | undefined;
  for (const row of cut) {
    const { line, cells } = row;
    if (isWide(row)) {
      // Cards may be numbered in their labels: "Q1", "A1".
      const label = plainText(cells[0] ?? '')
        .trim()
        .replace(/ ?\d{1,5}$/, '');
      let column = labels.findIndex((each) => fold(each) === fold(label));
      if (column < 0) column = labels.push(label) - 1;
      if (column >= MAX_LABELS || !LABEL.test(label) || cells.slice(2).some(isFilled)) return undefined;
      if (column === 0 || !open) rows.push({ line, cells: Array<string>(MAX_LABELS).fill('') });
      open = { cells: (rows.at(-1) as Row).cells, column, line };
    } else if (open?.line === line - 1) open.line = line;
    else open = undefined;
    if (open) open.cells[open.column] += `\n${cells.findLast(isFilled)}`;
    else rows.push(row);
  }
  const whole = rows.filter(({ cells }) => isFilled(cells[0]) && isFilled(cells[1])).length;
  if (whole < USUAL_SHARE * rows.filter(isWide).length || !areLabels(labels, whole)) return undefined;
  return {
    rows: rows.map(({ line, cells }) => ({
      line,
      cells: cells.slice(0, labels.length).map((cell) => cell.trim()),
    })),
    header: { line: 0, cells: labels },
  };
}

function areLabels(labels: string[], cards: number): boolean {
  // In a list of one card, no label repeats.
  if (cards < 2) return cards === 1 && labels.join() === 'Q,A';
  if (cards >= LEAST_CARDS_WITH_UNKNOWN_LABELS) return true;
  const headingOf = headingsIn([]);
  return labels.some((label) => /^\p{Lu}$/u.test(label) || headingOf(label));
}

function guessedGroups(lines: Row[], hasPairs: boolean): Groups | undefined {
  // The commas between several meanings can pass for the edges of cells. Then only the words' lines have none.
  const wide = lines.filter(isWide).length;
  if ((hasPairs && wide === 0) || wide > 0.75 * lines.length) return undefined;
  const isCard = ([word, meaning, example, ...rest]: Row[]) =>
    word !== undefined &&
    meaning !== undefined &&
    !isWide(word) &&
    !namesSection(textOf(word)) &&
    rest.length <= MOST_GUESSED_LINES - 3 &&
    (!example || (isSentence(textOf(example)) && !isSentence(textOf(word))));
  for (const starts of STARTS) {
    const groups = grouped(lines, starts);
    const cards = groups.filter(isCard);
    if (cards.length < Math.max(LEAST_PAIRS, USUAL_SHARE * (groups.length - 1))) continue;
    return areBareWords(cards) ? undefined : { groups, isCard };
  }
  return pairsByLanguage(lines, isCard);
}

/** Bare words may be grouped in twos, such as opposites, or each stand above its example. */
function areBareWords(cards: Row[][]): boolean {
  const [words, below] = sidesOf(cards);
  const [from, to] = [words, below].map(likelyLanguage);
  if (from && to) return from === to;
  return areExamplesOf(below, words);
}

/** With nothing to mark where a card starts, only their languages tell words and meanings from bare words. */
function pairsByLanguage(lines: Row[], isCard: Groups['isCard']): Groups | undefined {
  // A missing line would turn all the pairs after it round.
  if (paragraphsOf(lines).some(({ length }) => length > 1 && length % 2 === 1)) return undefined;
  const { groups } = groupsOfSize(lines, 2);
  const pairs = groups.filter(({ length }) => length === 2);
  if (pairs.length < LEAST_PAIRS || !pairs.every(isCard)) return undefined;
  const [from, to] = sidesOf(pairs).map(likelyLanguage);
  if (!from || !to || from === to) return undefined;
  // So would two missing lines, for the pairs between them.
  const [ofWords, ofMeanings] = [grammarOf(from), grammarOf(to)];
  const belongsAcross = (text: string, partner: string, own: Grammar, other: Grammar) =>
    opensAs(text, other) && !opensAs(text, own) && !opensAs(partner, other);
  const turned = pairs.filter((pair) => {
    const [word = '', meaning = ''] = pair.map(textOf);
    return (
      belongsAcross(word, meaning, ofWords, ofMeanings) || belongsAcross(meaning, word, ofMeanings, ofWords)
    );
  });
  return turned.length < 2 ? { groups, isCard } : undefined;
}

/** A blank line or a title ends a card early. */
function groupsOfSize(lines: Row[], size: number): Groups {
  const groups = paragraphsOf(lines).flatMap((rows) =>
    Array.from({ length: Math.ceil(rows.length / size) }, (_, at) => rows.slice(size * at, size * (at + 1))),
  );
  return { groups, isCard: ({ length }) => length > 1 };
}

/** A title is a paragraph of its own. A blank line after every line separates nothing. */
function paragraphsOf(lines: Row[]): Row[][] {
  const isDoubleSpaced = grouped(lines, followsBlankLine).length === lines.length;
  return grouped(
    lines,
    (row, above) =>
      (!isDoubleSpaced && followsBlankLine(row, above)) || isTitle(textOf(row)) || isTitle(textOf(above)),
  );
}

function grouped(lines: Row[], starts: (row: Row, above: Row) => boolean): Row[][] {
  const groups: Row[][] = [];
  for (const [at, row] of lines.entries())
    if (at === 0 || starts(row, lines[at - 1] as Row)) groups.push([row]);
    else groups.at(-1)?.push(row);
  return groups;
}

function followsBlankLine(row: Row, above: Row): boolean {
  return row.line > above.line + 1;
}

function hasItemMark({ cells }: Row): boolean {
  return ITEM_MARK.test(cells.find(isFilled) ?? '');
}

/** A sample of the cards' first lines, and their second lines. */
function sidesOf(cards: Row[][]): [Values, Values] {
  const sample = cards.slice(0, SAMPLE_LINES);
  const side = (at: number) => sample.map((card) => textOf(card[at] as Row).slice(0, SAMPLE_LENGTH));
  return [side(0), side(1)];
}

/** Drops the sign that led from a word to its meaning, on either line. */
function rowOf(card: Row[]): Row {
  const [word = '', meaning, ...rest] = card.map(textOf);
  const cells =
    meaning === undefined ? [word] : [word.replace(/ ?:$/, ''), meaning.replace(MEANING_MARK, ''), ...rest];
  return { line: (card[0] as Row).line, cells };
}

/** A whole line, even if its commas were taken for the edges of cells. */
function textOf(row: Row): string {
  return isWide(row) ? typedText({ ...row, cells: [row.cells.filter(isFilled).join(', ')] }) : typedText(row);
}
