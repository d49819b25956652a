import Database from 'better-sqlite3';
import type { AnswerLogEntry } from '../../../src/domain/learning/answer-log.js';
import type { Skill } from '../../../src/domain/ratings/skill.js';
import type { Card } from '../../../src/protocol/messages.js';
import type { Attempt } from '../../../src/words/attempt.js';
import { GROUP_MS } from '../../../src/workers/jobs.js';

const SCHEMA = `
  CREATE TABLE users (name TEXT PRIMARY KEY, score INTEGER NOT NULL, skill TEXT) WITHOUT ROWID;
  CREATE TABLE results (id INTEGER PRIMARY KEY, match TEXT NOT NULL UNIQUE, at INTEGER, deck TEXT, cards TEXT, seats TEXT);
  CREATE TABLE history (user TEXT, result INTEGER, seat INTEGER, PRIMARY KEY (user, result)) WITHOUT ROWID;
  CREATE TABLE rivalries (user TEXT, rival TEXT, duels INTEGER, results REAL, points INTEGER, PRIMARY KEY (user, rival)) WITHOUT ROWID;
`;

interface Seat {
  name: string;
  rival: string;
  points: number;
  /** 1 for a win, 0.5 for a draw and 0 for a loss. */
  result: number;
  skill: Skill;
  attempts: Attempt[];
  /** Of each answer, for a replay. */
  times: number[];
}

interface Result {
  match: string;
  at: number;
  deck: string;
  cards: Card[];
  seats: Seat[];
}

/** Scores, ratings and whole results. A result is stored once, and serves as history, answer log and replay. */
export class SqliteStore {
  readonly #database: Database.Database;
  readonly #statements;
  readonly #commit: (results: Result[]) => void;
  #waiting: { result: Result; onSaved(): void }[] = [];

  constructor(path: string, users: Iterable<{ name: string; score: number }>) {
    const database = new Database(path);
    database.pragma('journal_mode = WAL');
    database.pragma('synchronous = FULL');
    // Fewer checkpoints write each page fewer times.
    database.pragma('wal_autocheckpoint = 10000');
    database.exec(SCHEMA);
    const addUser = database.prepare('INSERT INTO users (name, score) VALUES (?, ?)');
    database.transaction(() => {
      for (const { name, score } of users) addUser.run(name, score);
    })();
    this.#database = database;
    this.#statements = {
      skill: database.prepare('SELECT skill FROM users WHERE name = ?').pluck(),
      rivals: database.prepare('SELECT rival FROM rivalries WHERE user = ?').pluck(),
      answers: database.prepare(
        'SELECT at, deck, seats, seat FROM history JOIN results ON id = result WHERE user = ? ORDER BY result',
      ),
      addResult: database.prepare(
        'INSERT INTO results (match, at, deck, cards, seats) VALUES (?, ?, ?, ?, ?)',
      ),
      addHistory: database.prepare('INSERT INTO history VALUES (?, ?, ?)'),
      addPoints: database.prepare('UPDATE users SET score = score + ?, skill = ? WHERE name = ?'),
      addRivalry: database.prepare(
        `INSERT INTO rivalries VALUES (?, ?, 1, ?, ?) ON CONFLICT DO UPDATE
         SET duels = duels + 1, results = results + excluded.results, points = points + excluded.points`,
      ),
    };
    this.#commit = this.#database.transaction((results: Result[]) => {
      for (const result of results) this.#insert(result);
    });
  }

  read(user: string): { skill?: Skill; rivals: string[]; answers: AnswerLogEntry[] } {
    const { skill, rivals, answers } = this.#statements;
    const rows = answers.all(user) as { at: number; deck: string; seats: string; seat: number }[];
    return {
      skill: JSON.parse((skill.get(user) as string | null) ?? 'null') ?? undefined,
      rivals: rivals.all(user) as string[],
      answers: rows.map(({ at, deck, seats, seat }) => ({
        at,
        deck,
        attempts: JSON.parse(seats)[seat].attempts,
      })),
    };
  }

  /** Results that end close together share one transaction, and so one fsync. They wait as long as the product's do. */
  save(result: Result, onSaved: () => void): void {
    if (this.#waiting.push({ result, onSaved }) === 1) setTimeout(() => this.#flush(), GROUP_MS);
  }

  #flush(): void {
    const group = this.#waiting;
    this.#waiting = [];
    this.#commit(group.map(({ result }) => result));
    for (const { onSaved } of group) onSaved();
  }

  #insert({ match, at, deck, cards, seats }: Result): void {
    const { addResult, addHistory, addPoints, addRivalry } = this.#statements;
    const { lastInsertRowid } = addResult.run(match, at, deck, JSON.stringify(cards), JSON.stringify(seats));
    for (const [seat, { name, rival, points, result, skill }] of seats.entries()) {
      addHistory.run(name, lastInsertRowid, seat);
      addPoints.run(points, JSON.stringify(skill), name);
      addRivalry.run(name, rival, result, points);
    }
  }
}
