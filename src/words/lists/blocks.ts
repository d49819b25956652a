import { fold } from '../../base/text.js';
import {
  areClausesBeside,
  areEnglishFormsOf,
  areExamplesOf,
  areFormsOf,
  areNumbers,
  areSentences,
  SAMPLE_LENGTH,
  type Values,
} from './content.js';
import { likelyLanguage } from './guess-language.js';
import { TITLE_ROWS } from './header.js';
import { isFilled, isWide, MAX_COLUMNS, type Row } from './table.js';

const SAMPLE_ROWS = 100;

/**
 * To save paper, a sheet may have its list in blocks side by side, under a header that repeats: French, English,
 * French, English. Returns the rows with each block under the one before, or nothing if the table is not like that.
 */
export function blocksUnderHeader(rows: Row[]): Row[] | undefined {
  const header = rows.slice(0, TITLE_ROWS).find(isWide);
  if (!header) return undefined;
  const names = header.cells.slice(0, MAX_COLUMNS).map((cell) => fold(cell.trim().slice(0, 100)));
  const first = names.findIndex(isFilled);
  const starts = names.flatMap((name, at) => (name === names[first] ? at : []));
  const blocks = starts.map((start, at) => names.slice(start, starts[at + 1]).filter(isFilled));
  const [block = []] = blocks;
  const isRepeated = blocks.length > 1 && blocks.every((each) => each.join() === block.join());
  if (!isRepeated || block.length < 2 || !block.every((name) => /\p{L}|#/u.test(name))) return undefined;

  const body = rows.filter(({ line }) => line > header.line);
  // "chat, cat, chat, cat" is an entry, and then the next row repeats itself too.
  if (body[0]?.cells[first] === body[0]?.cells[starts[1] as number]) return undefined;
  return [
    ...rows.filter(({ line }) => line < header.line),
    ...stacked([header], starts).slice(0, 1),
    ...stacked(body, starts),
  ];
}

/** Without a header, two blocks show by their numbers ("1, chat, cat, 11, chien, dog") or by their languages. */
export function blocksWithoutHeader(rows: Row[]): Row[] | undefined {
  const sample = rows.filter(isWide).slice(0, SAMPLE_ROWS);
  const width = Math.max(...sample.map(({ cells }) => cells.findLastIndex(isFilled) + 1));
  if (sample.length < 2 || width < 4 || width > 7) return undefined;
  const all = Array.from({ length: width }, (_, at) => ({
    at,
    values: sample.map(({ cells }) => (cells[at] ?? '').trim().slice(0, SAMPLE_LENGTH)),
  })).filter(({ values }) => values.some(Boolean));
  const [left, right] = [all.slice(0, all.length / 2), all.slice(all.length / 2)];
  const [first, second] = [left[0], right[0]];
  if (!first || !second || left.length !== right.length) return undefined;
  const [leftValues, rightValues] = [left, right].map((block) => block.map(({ values }) => values)) as [
    Values[],
    Values[],
  ];
  const areBlocks =
    left.length === 3
      ? areNumberedOn(leftValues, rightValues)
      : left.length === 2 && repeatLanguages(leftValues, rightValues);
  return areBlocks ? stacked(rows, [first.at, second.at]) : undefined;
}

function areNumberedOn(
  [numbers = [], ...texts]: Values[],
  [further = [], ...furtherTexts]: Values[],
): boolean {
  const followsOn = Number.parseInt(further[0] ?? '', 10) === Number.parseInt(numbers.at(-1) ?? '', 10) + 1;
  return (
    followsOn && areNumbers(numbers) && areNumbers(further) && ![...texts, ...furtherTexts].some(areNumbers)
  );
}

/** An example and a plural are in their word's language too, and may have a translation. */
function repeatLanguages([words = [], answers = []]: Values[], [third = [], fourth = []]: Values[]): boolean {
  const isDetail = [
    areSentences(third),
    areExamplesOf(third, words),
    areClausesBeside(third, words),
    areFormsOf(third, words),
    areEnglishFormsOf(third, words),
  ];
  if (isDetail.includes(true)) return false;
  const [from, to, nextFrom, nextTo] = [words, answers, third, fourth].map((values) =>
    likelyLanguage(values),
  );
  return Boolean(from && to) && from !== to && from === nextFrom && to === nextTo;
}

/** Puts the blocks that start at these columns under the first one. */
function stacked(rows: Row[], starts: number[]): Row[] {
  const indent = Array<string>(starts[0] as number).fill('');
  return starts.flatMap((start, at) =>
    rows
      .map(({ line, cells }) => ({
        line,
        cells: at === 0 ? cells.slice(0, starts[1]) : [...indent, ...cells.slice(start, starts[at + 1])],
      }))
      .filter(({ cells }) => cells.some(isFilled)),
  );
}
