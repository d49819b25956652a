import type { Database, SqlValue } from 'sql.js';
import { messageOf } from '../../base/failure.js';
import type { OnProgress } from '../../base/progress.js';
import { excerpt } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import { unreadable } from '../lists/table.js';
import { collectionTooLarge, MAX_COLLECTION_BYTES, MAX_TABLE_ROWS } from './limits.js';

type TableName = keyof typeof MAX_TABLE_ROWS;
type Types = { integer: number; text: string; blob: Uint8Array };
type Columns = Record<string, keyof Types>;
type RowOf<Wanted extends Columns> = { [Name in keyof Wanted]: Types[Wanted[Name]] };

const ROWS_AT_ONCE = 2000;
const EMPTY = { integer: '0', text: "''", blob: "x''" };
/** SQLite reads no table that has a collation unknown to it. The indexes are then out of order, so no scan uses one. */
const WITHOUT_UNICASE = `PRAGMA writable_schema = ON;
  UPDATE sqlite_schema SET sql = replace(sql, 'unicase', 'nocase') WHERE sql LIKE '%unicase%';
  PRAGMA writable_schema = RESET`;

export interface Tables {
  has(table: TableName): boolean;
  /** Visits each row, in the order of their ids if they have any. */
  scan<Wanted extends Columns>(
    table: TableName,
    columns: Wanted,
    visit: (row: RowOf<Wanted>) => void,
    onProgress?: OnProgress,
  ): Promise<void>;
}

/** Opens a database that anyone may have written. Only plain tables are read: a view or a computed column could run without end. */
export async function withTables<Result>(
  bytes: Uint8Array,
  read: (tables: Tables) => Promise<Result>,
): Promise<Result> {
  const { Database } = await (await import('./anki-libraries.js')).initSqlJs();
  const database = new Database(bytes);
  try {
    database.exec(WITHOUT_UNICASE);
    return await read(tablesOf(database));
  } catch (error) {
    if (error instanceof QuizzleError) throw error;
    throw unreadable('anki-bad-database', { detail: excerpt(messageOf(error)) });
  } finally {
    database.close();
  }
}

function tablesOf(database: Database): Tables {
  const rowsOf = (sql: string) => database.exec(sql)[0]?.values ?? [];
  // A virtual table and a view have no page of their own.
  const rootsOf = (table: TableName) =>
    rowsOf(`SELECT type = 'table' AND rootpage > 0 FROM sqlite_schema
      WHERE lower(name) = '${table}' AND type IN ('table', 'view')`).flat();
  let bytesLeft = MAX_COLLECTION_BYTES;

  return {
    has: (table) => rootsOf(table).length > 0,

    async scan(table, columns, visit, onProgress) {
      const roots = rootsOf(table);
      if (roots.length === 0) throw unreadable('anki-missing-table', { table });
      if (roots.includes(0) || rowsOf(`SELECT 1 FROM pragma_table_xinfo('${table}') WHERE hidden`).length > 0)
        throw unreadable('anki-not-table', { table });
      const most = MAX_TABLE_ROWS[table];
      const total = Number(
        rowsOf(`SELECT count(*) FROM (SELECT 1 FROM ${table} NOT INDEXED LIMIT ${most + 1})`),
      );
      if (total > most) throw new QuizzleError('too-large', 'anki-too-many-rows', { table, most });

      const names = Object.keys(columns);
      const casts = Object.entries(columns).map(
        ([name, type]) => `ifnull(CAST(${name} AS ${type}), ${EMPTY[type]})`,
      );
      const statement = database.prepare(`SELECT ${casts.join()} FROM ${table} NOT INDEXED`);
      for (let done = 1; statement.step(); done++) {
        const row: Record<string, SqlValue> = {};
        for (const [at, value] of statement.get().entries()) {
          row[names[at] as string] = value;
          if (typeof value !== 'number') bytesLeft -= value?.length ?? 0;
        }
        if (bytesLeft < 0) throw collectionTooLarge();
        visit(row as Parameters<typeof visit>[0]);
        if (done % ROWS_AT_ONCE === 0) await onProgress?.(done / total);
      }
    },
  };
}
