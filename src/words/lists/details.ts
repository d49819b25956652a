import type { CardDetails } from '../../protocol/messages.js';
import { DETAIL_LENGTHS, faultOfText, MAX_DETAIL_ITEMS } from '../card-details.js';
import { hasFurigana, spelledOut } from '../furigana.js';
import { tidy } from '../spelling.js';
import { plainText, withoutCloze } from './cells.js';
import type { Column } from './columns.js';
import { DETAIL_ROLES, type DetailRole } from './roles.js';
import { isFilled, type Row, type Table } from './table.js';

/** Between the items of a cell stands the first of these that it holds. */
const ITEM_SEPARATORS = ['\n', ';', ','];
/** What people put in a cell that has nothing to say. */
const NOTHING = /^\s*(?:[-–—/]+|n\/a)\s*$/i;

/** Reads the details of a table's rows. One that is too long or broken never costs its row: `onLoss` hears of it. */
export function detailReader(
  table: Table,
  columns: Column[],
  onLoss: (row: Row) => void,
): (row: Row) => CardDetails {
  const used = DETAIL_ROLES.map((role) => ({
    role,
    sources: columns.filter((column) => column.role === role),
  })).filter(({ sources }) => sources.length > 0);
  const textOf = ({ cells }: Row, { number }: Column) => {
    const cell = cells[number - 1];
    return isFilled(cell) && !NOTHING.test(cell) ? plainText(withoutCloze(cell), table.html) : '';
  };
  const itemsOf = (row: Row, column: Column) => {
    const { number, name, role } = column;
    const text = textOf(row, column);
    if (role === 'tags' && table.roles?.[number - 1] === 'tags') return text.split(/\s+/);
    // Under "Lesson", 3 makes the tag "Lesson 3".
    const isNumbered = role === 'tags' && name && !/^tags?$/i.test(name) && /^\d+$/.test(text);
    return isNumbered ? [`${name} ${text}`] : itemsIn(text);
  };
  const fitted = (row: Row, raw: string, role: DetailRole) => {
    const [text, most] = [tidy(raw), DETAIL_LENGTHS[role]];
    if (!faultOfText(text, most)) return text;
    onLoss(row);
    const start = `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
    return faultOfText(start, most) ? '' : start;
  };
  return (row) => {
    const details: CardDetails = {};
    for (const { role, sources } of used) {
      if (role === 'forms' || role === 'tags') {
        const items = sources.flatMap((column) => itemsOf(row, column)).filter(isFilled);
        if (items.length > MAX_DETAIL_ITEMS) onLoss(row);
        details[role] = items.slice(0, MAX_DETAIL_ITEMS).map((item) => fitted(row, item, role));
      } else {
        const texts = sources.map((column) => textOf(row, column).trim()).filter(Boolean);
        details[role] = fitted(row, joined(texts, role), role);
      }
    }
    return details;
  };
}

/** One detail from several columns. A Japanese deck holds its reading several times over, once as furigana. */
function joined(texts: string[], role: DetailRole): string {
  if (role === 'reading' && texts.some(hasFurigana)) return spelledOut(texts[0] as string);
  return texts.join(role.startsWith('example') ? ' ' : '; ');
}

function itemsIn(text: string): string[] {
  return text.split(ITEM_SEPARATORS.find((separator) => text.includes(separator)) ?? '\n');
}

/** The cell in which `detailReader` finds these forms or tags. */
export function cellOfItems(items: string[]): string {
  if (!items.some((item) => /[,;]/.test(item))) return items.join(', ');
  return items.some((item) => item.includes(';')) ? `${items.join('\n')}\n` : `${items.join('; ')};`;
}
