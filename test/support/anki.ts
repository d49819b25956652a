import { zipSync } from 'fflate';
import initSqlJs from 'sql.js';

// Builds Anki packages in each of the three formats.

export const FORMATS = ['anki2', 'anki21', 'anki21b'] as const;
export type Format = (typeof FORMATS)[number];

export interface TestType {
  name: string;
  fields: string[];
  templates: [front: string, back: string][];
}

export interface TestNote {
  fields: string[];
  type?: TestType;
  deck?: string;
  tags?: string;
  /** For each template, the times and buttons. */
  reviews?: [number, number][][];
  /** Columns of its cards. */
  card?: { type?: number; queue?: number };
}

export const BASIC: TestType = {
  name: 'Basic (and reversed card)',
  fields: ['Front', 'Back'],
  templates: [
    ['{{Front}}', '{{FrontSide}}<hr id=answer>{{Back}}'],
    ['{{Back}}', '{{FrontSide}}<hr id=answer>{{Front}}'],
  ],
};
export const CLOZE: TestType = {
  name: 'Cloze',
  fields: ['Text', 'Extra'],
  templates: [['{{cloze:Text}}', '{{cloze:Text}}{{Extra}}']],
};

const COMMON_TABLES = `
  CREATE TABLE col (id integer PRIMARY KEY, models text, decks text);
  CREATE TABLE notes (id integer PRIMARY KEY, mid integer, tags text, flds text);
  CREATE TABLE cards (id integer PRIMARY KEY, nid integer, did integer, odid integer, ord integer, type integer, queue integer);
  CREATE TABLE revlog (id integer PRIMARY KEY, cid integer, ease integer);
  CREATE INDEX ix_revlog_cid ON revlog (cid);`;
const NEWEST_TABLES = `
  CREATE TABLE notetypes (id integer PRIMARY KEY, name text COLLATE NOCASE);
  CREATE TABLE decks (id integer PRIMARY KEY, name text COLLATE NOCASE);
  CREATE TABLE fields (ntid integer, ord integer, name text COLLATE NOCASE, PRIMARY KEY (ntid, ord)) WITHOUT ROWID;
  CREATE TABLE templates (ntid integer, ord integer, name text COLLATE NOCASE, config blob, PRIMARY KEY (ntid, ord)) WITHOUT ROWID;
  CREATE UNIQUE INDEX idx_notetypes_name ON notetypes (name);
  CREATE UNIQUE INDEX idx_decks_name ON decks (name);
  CREATE UNIQUE INDEX idx_fields_name_ntid ON fields (name, ntid);
  CREATE UNIQUE INDEX idx_templates_name_ntid ON templates (name, ntid);`;
/** sql.js cannot define Anki's collation, so its name goes in last. */
const AS_UNICASE = `PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, 'NOCASE', 'unicase');`;
const ZSTD_BLOCK_BYTES = 128 * 1024;

/** `spoil` is SQL that runs once the collection is filled. */
export async function collectionOf(notes: TestNote[], format: Format, spoil = ''): Promise<Uint8Array> {
  const database = new (await initSqlJs()).Database();
  const statements = new Map<string, initSqlJs.Statement>();
  const insert = (table: string, ...values: initSqlJs.SqlValue[]) => {
    if (!statements.has(table))
      statements.set(table, database.prepare(`INSERT INTO ${table} VALUES (${values.map(() => '?')})`));
    statements.get(table)?.run(values);
  };
  const types = [...new Set(notes.map(({ type = BASIC }) => type))];
  const decks = [...new Set(notes.map(({ deck = 'Italian' }) => deck))];
  database.exec(`BEGIN; ${COMMON_TABLES}`);
  if (format === 'anki21b') {
    database.exec(NEWEST_TABLES);
    insert('col', 1, '', '');
    for (const [at, name] of decks.entries()) insert('decks', at + 1, name.replaceAll('::', '\x1f'));
    for (const [at, { name, fields, templates }] of types.entries()) {
      insert('notetypes', at + 1, name);
      for (const [ord, field] of fields.entries()) insert('fields', at + 1, ord, field);
      for (const [ord, sides] of templates.entries())
        insert('templates', at + 1, ord, `Card ${ord}`, Buffer.concat(sides.map(protobufString)));
    }
  } else {
    const byId = (items: object[]) =>
      JSON.stringify(Object.fromEntries(items.map((item, at) => [at + 1, item])));
    const models = types.map(({ name, fields, templates }) => ({
      name,
      flds: fields.map((field) => ({ name: field })),
      tmpls: templates.map(([qfmt, afmt]) => ({ qfmt, afmt })),
    }));
    insert('col', 1, byId(models), byId(decks.map((name) => ({ name }))));
  }
  for (const [
    id,
    { fields, type = BASIC, deck = 'Italian', tags = '', reviews = [], card },
  ] of notes.entries()) {
    insert('notes', id, types.indexOf(type) + 1, ` ${tags} `, fields.join('\x1f'));
    for (const ord of type.templates.keys()) {
      const state = reviews[ord] ? 2 : 0;
      insert(
        'cards',
        id * 10 + ord,
        id,
        decks.indexOf(deck) + 1,
        0,
        ord,
        card?.type ?? state,
        card?.queue ?? state,
      );
      for (const [at, button] of reviews[ord] ?? []) insert('revlog', at, id * 10 + ord, button);
    }
  }
  database.exec(`${spoil}; ${AS_UNICASE} COMMIT`);
  const bytes = database.export();
  database.close();
  return bytes;
}

function protobufString(text: string, index: number): Buffer {
  const bytes = Buffer.from(text);
  const length = bytes.length < 128 ? [bytes.length] : [(bytes.length % 128) + 128, bytes.length >> 7];
  return Buffer.concat([Buffer.from([(index + 1) * 8 + 2, ...length]), bytes]);
}

/** A zstd frame of uncompressed blocks, followed by as many blocks of zeros, which take four bytes each. */
export function zstdOf(bytes: Uint8Array, zeroBlocks = 0): Buffer {
  const header = (size: number, kind: number, isLast = false) =>
    Buffer.from(Uint32Array.of(size * 8 + kind * 2 + Number(isLast)).buffer, 0, 3);
  const parts: Uint8Array[] = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58])];
  for (let at = 0; at < bytes.length; at += ZSTD_BLOCK_BYTES) {
    const block = bytes.subarray(at, at + ZSTD_BLOCK_BYTES);
    parts.push(header(block.length, 0), block);
  }
  for (let count = 0; count < zeroBlocks; count++) parts.push(header(ZSTD_BLOCK_BYTES, 1), Buffer.alloc(1));
  return Buffer.concat([...parts, header(0, 0, true)]);
}

export async function packageOf(
  notes: TestNote[],
  format: Format = 'anki21b',
  { spoil, media }: { spoil?: string; media?: Uint8Array } = {},
): Promise<Uint8Array> {
  const collection = await collectionOf(notes, format, spoil);
  return zipSync({
    'collection.anki2': await collectionOf([{ fields: ['Update Anki', 'to read this'] }], 'anki2'),
    [`collection.${format}`]: format === 'anki21b' ? [zstdOf(collection), { level: 0 }] : collection,
    ...(media && { picture: [media, { level: 0 }] }),
  });
}
