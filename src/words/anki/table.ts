import { fold } from '../../base/text.js';
import { message } from '../../i18n/messages.js';
import { addTo } from '../deck.js';
import type { Languages } from '../languages.js';
import { layoutOf } from '../lists/columns.js';
import type { Role } from '../lists/roles.js';
import { isFilled, MAX_COLUMNS, MAX_ROWS, type Row, type Table, tooLarge } from '../lists/table.js';
import type { Selection } from './choice.js';
import type { Note } from './collection.js';
import { splitExample, splitWord } from './fields.js';
import { MAX_NOTE_TYPES } from './limits.js';
import type { NoteType } from './note-types.js';

/** A package's notes as rows: the first note is line 1. */
export interface NoteTable extends Table {
  source: Note[];
  /** For each note type, the column of each field, from 0. */
  columnsOf: Map<NoteType, number[]>;
}

const SAMPLE_NOTES = 200;
/** The name of a field that repeats the example with a gap in it, or with its reading. */
const SENTENCE_COPY = /sentence\W?(?:cloze|furigana|kana|reading|pinyin)/i;
/** The last columns are those of the tags, and of the readings and examples that were found inside fields. */
const MAX_FIELDS = MAX_COLUMNS - 3;

/**
 * The columns are the fields of the commonest note type. Another type's word and answer go under that type's, and its
 * other fields into columns of their own names.
 */
export function tableOfNotes({ notes, remarks }: Selection, languages: Partial<Languages>): NoteTable {
  if (notes.length > MAX_ROWS) throw tooLarge('anki-too-many-notes', MAX_ROWS);
  const byType = new Map<NoteType, Note[]>();
  for (const note of notes) addTo(byType, note.type, note);
  if (byType.size > MAX_NOTE_TYPES) throw tooLarge('anki-too-many-note-types', MAX_NOTE_TYPES);

  const names: string[] = [];
  const roles: (Role | undefined)[] = [];
  const columnsOf = new Map<NoteType, number[]>();
  for (const [type, own] of [...byType].sort(([, a], [, b]) => b.length - a.length)) {
    const ownRoles = pairIn(type, own, languages);
    const columns = type.fields.slice(0, MAX_FIELDS).map((name, place) => {
      const isUnused = type.switches.includes(place) || (!ownRoles.has(place) && SENTENCE_COPY.test(name));
      const role = isUnused ? 'ignored' : ownRoles.get(place);
      const isPair = role === 'word' || role === 'answer';
      const column = names.findIndex(
        (each, at) => roles[at] === role && (isPair || fold(each) === fold(name)),
      );
      if (column >= 0) return column;
      roles.push(role);
      return names.push(name) - 1;
    });
    columnsOf.set(type, columns);
  }
  const width = Math.min(names.length, MAX_FIELDS);
  const isCut = names.length > width || [...byType.keys()].some(({ fields }) => fields.length > width);

  const [wordAt, answerAt] = [roles.indexOf('word'), roles.indexOf('answer')];
  const rows = notes.map(({ type, fields, tags }, index): Row => {
    const cells = new Array<string>(width).fill('');
    for (const [place, column] of columnsOf.get(type)?.entries() ?? [])
      if (column < width) cells[column] = fields[place] ?? '';
    const [word, answer] = [splitWord(cells[wordAt] ?? ''), splitExample(cells[answerAt] ?? '')];
    const example = [word.example, answer.example].filter(Boolean).join(' ');
    const own = cells.map((cell, at) => (at === wordAt ? word.text : at === answerAt ? answer.text : cell));
    return { line: index + 1, cells: [...own, tags.trim(), word.reading ?? '', example] };
  });
  const hasText = ({ cells }: Row) => cells.slice(0, width).some(isFilled);
  return {
    rows: rows.filter(hasText),
    skipped: rows
      .filter((row) => !hasText(row))
      .map(({ line }) => ({ line, reason: message('anki.no-text') })),
    header: { line: 0, cells: [...names.slice(0, width), 'Tags', 'Furigana', 'Sentences'] },
    roles: [...roles.slice(0, width), 'tags', 'reading', 'example'],
    html: true,
    notes: isCut ? [...remarks, message('note.further-columns', { most: MAX_COLUMNS })] : remarks,
    source: notes,
    columnsOf,
  };
}

/** The fields of the word and its answer. They are guessed as a list's columns are, in the order in which a card shows them. */
function pairIn(type: NoteType, notes: Note[], { from, to }: Partial<Languages>): Map<number, Role> {
  const { front = [], back = [] } = type.templates.get(0) ?? {};
  const order = [...new Set([...front, ...back, ...type.fields.keys()])].filter(
    (place) => place < MAX_FIELDS && !type.switches.includes(place),
  );
  const inOrder = (cells: string[], line: number) => ({
    line,
    cells: order.map((place) => cells[place] ?? ''),
  });
  const rows = notes.slice(0, SAMPLE_NOTES).map(({ fields }, index) => inOrder(fields, index + 1));
  const { columns } = layoutOf(
    { rows, header: inOrder(type.fields, 0), html: true, notes: [] },
    { from, to },
  );
  return new Map(
    (['word', 'answer'] as const).flatMap((role) => {
      const place = order[(columns.find((column) => column.role === role)?.number ?? 0) - 1];
      return place === undefined ? [] : [[place, role] as const];
    }),
  );
}
