import type { CardDetails } from '../../protocol/messages.js';
import { DETAIL_LENGTHS, faultOfText, MAX_DETAIL_ITEMS } from '../card-details.js';
import { tidy } from '../spelling.js';
import { plainText, withoutCloze } from './cells.js';
import type { Column } from './columns.js';
import { type DetailRole, isDetail } from './roles.js';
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
  const used = columns.filter((column): column is Column & { role: DetailRole } => isDetail(column.role));
  return (row) => {
    const details: CardDetails = {};
    const fitted = (text: string, role: DetailRole) => {
      const most = DETAIL_LENGTHS[role];
      if (!faultOfText(text, most)) return text;
      onLoss(row);
      const start = `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
      return faultOfText(start, most) ? '' : start;
    };
    for (const { number, name, role } of used) {
      const cell = row.cells[number - 1];
      if (!isFilled(cell) || NOTHING.test(cell)) continue;
      const text = plainText(withoutCloze(cell), table.html);
      if (role !== 'forms' && role !== 'tags') {
        const parts = [details[role], tidy(text)].filter(Boolean);
        details[role] = fitted(parts.join(role.startsWith('example') ? ' ' : '; '), role);
        continue;
      }
      const isFromAnki = role === 'tags' && table.roles?.[number - 1] === 'tags';
      // Under "Lesson", 3 makes the tag "Lesson 3".
      const isNumbered = role === 'tags' && name && !/^tags?$/i.test(name) && /^\d+$/.test(text);
      const added = isFromAnki ? text.split(/\s+/) : isNumbered ? [`${name} ${text}`] : itemsIn(text);
      const items = [...(details[role] ?? []), ...added.filter(isFilled)];
      if (items.length > MAX_DETAIL_ITEMS) onLoss(row);
      details[role] = items.slice(0, MAX_DETAIL_ITEMS).map((item) => fitted(tidy(item), role));
    }
    return details;
  };
}

function itemsIn(text: string): string[] {
  return text.split(ITEM_SEPARATORS.find((separator) => text.includes(separator)) ?? '\n');
}

/** The cell in which `detailReader` finds these forms or tags. */
export function cellOfItems(items: string[]): string {
  if (!items.some((item) => /[,;]/.test(item))) return items.join(', ');
  return items.some((item) => item.includes(';')) ? `${items.join('\n')}\n` : `${items.join('; ')};`;
}
