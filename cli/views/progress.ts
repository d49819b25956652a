import { formatDate } from '../../src/base/dates.js';
import { counted, printable } from '../../src/base/text.js';
import { inWeeks, studiedWeeks, WEEK } from '../../src/client/study-calendar.js';
import { inEnglish, message } from '../../src/i18n/messages.js';
import type { Reply } from '../../src/index.js';
import { SHOWN_ANSWERS } from '../../src/protocol/messages.js';
import type { StudyProgress } from '../../src/protocol/study.js';
import { bold, cyan, dim, green } from '../style.js';
import { bar, columns, list, widthOf } from './format.js';

const CHARTED_DAYS = 14;
const SHADES = ['·', '░', '▒', '█'];
const COLUMN = 10;

export function statsView(
  { seen, known, due, streak, days, weakest, decks, forecast }: Reply<'stats'> & StudyProgress,
  prefix: string,
): string {
  if (seen + due === 0 && days.length === 0)
    return `You have answered no word yet. Start with \`${prefix}practice\`.`;
  const lines = [
    `You know ${bold(String(known))} of the ${counted(seen, 'word')} that you have met.`,
    due > 0
      ? `${counted(due, 'is', 'are')} due: \`${prefix}practice\` asks ${due === 1 ? 'it' : 'them'}.`
      : 'None is due.',
    ...(streak > 0 ? [inEnglish(message('streak', { streak }))] : []),
    ...stagesView(decks),
    ...forecastView(forecast),
    ...calendarView(days, forecast),
    `\n${bold('Accuracy')}`,
    ...days.slice(-CHARTED_DAYS).map(({ date, answered, right }) => {
      const percent = `${Math.round((100 * right) / answered)}%`.padStart(4);
      return `  ${printable(date)}  ${green(bar(right / answered, 20, '█', '░'))} ${percent} ${dim(`of ${answered}`)}`;
    }),
  ];
  if (weakest.length > 0) lines.push(`\n${bold('Weakest words')}`);
  const width = widthOf(weakest.map(({ word }) => word));
  for (const { word, answers, right, wrong } of weakest)
    lines.push(
      `  ${cyan(printable(word).padEnd(width))}  ${list(answers, SHOWN_ANSWERS - 1)}  ${dim(`(missed ${wrong} of ${right + wrong})`)}`,
    );
  return lines.join('\n');
}

const weekdayOf = (date: string) => formatDate(date, 'en', { weekday: 'short' });

function stagesView(decks: StudyProgress['decks']): string[] {
  if (decks.length === 0) return [];
  const width = widthOf(['Decks', ...decks.map(({ deck }) => deck)]);
  const headings = ['new', 'learning', 'known', 'suspended'] as const;
  return [
    `\n${bold('Decks'.padEnd(width + 2))}${dim(headings.map((each) => each.padStart(COLUMN)).join(''))}`,
    ...decks.map(
      (row) =>
        `  ${printable(row.deck).padEnd(width)}${columns(
          headings.map((each) => row[each]),
          headings.map(() => COLUMN),
        )}`,
    ),
  ];
}

function forecastView(forecast: StudyProgress['forecast']): string[] {
  if (forecast.every(({ due }) => due === 0)) return [];
  const weekdays = forecast.slice(0, WEEK).map(({ date }) => weekdayOf(date).padStart(6));
  return [
    `\n${bold('Reviews to come')}`,
    dim(`  ${'From'.padEnd(10)}${weekdays.join('')}`),
    ...inWeeks(forecast).map(
      (week) =>
        `  ${printable(week[0]?.date ?? '')}${week.map(({ due }) => String(due || '·').padStart(6)).join('')}`,
    ),
  ];
}

/** A row for each day of the week, and a column for each week. */
function calendarView(days: Reply<'stats'>['days'], forecast: StudyProgress['forecast']): string[] {
  const weeks = studiedWeeks(days, forecast);
  const [first = []] = weeks;
  return [
    `\n${bold('Days studied')} ${dim(`since ${first[0]?.date}`)}`,
    ...first.map(({ date }, weekday) => {
      const marks = weeks
        .flatMap((week) => week[weekday] ?? [])
        .map(({ shade }) => (shade ? green : dim)(SHADES[shade] as string));
      return `  ${dim(weekdayOf(date))} ${marks.join(' ')}`;
    }),
  ];
}

export function suspendedView({ words, total }: Reply<'suspended'>, prefix: string): string {
  if (total === 0) return 'You have suspended no word.';
  const width = widthOf(words.map(({ word }) => word));
  return [
    ...words.map(({ deck, word }) => `${cyan(printable(word).padEnd(width))}  ${dim(printable(deck))}`),
    ...(total > words.length ? [dim(`These are the first ${words.length} of ${total}.`)] : []),
    dim(`\`${prefix}unsuspend DECK WORD\` brings one back.`),
  ].join('\n');
}
