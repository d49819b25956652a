import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder } from '../harness/processes.js';
import { cliOf } from '../harness/product.js';
import { nameOf } from '../harness/seed.js';
import { DUE } from '../load/heavy-class.js';
import { rosterOf, type School } from './school.js';
import { OWN_DECK } from './sockets.js';
import {
  attemptsAt,
  LANGUAGES,
  listInNotation,
  madeUpCards,
  rightAmong,
  type Size,
  type World,
} from './world.js';

const PRACTICE_ANSWERS = 'no idea\n'.repeat(100);

/** As a user whom `overSocket` has given a deck, a history and friends. It stops the server on the way. */
export async function onCommandLine(
  { size, server, time }: World,
  user: number,
  school: School,
): Promise<void> {
  const cli = await cliOf(server, user);
  const command = (words: string, job?: keyof Size, more: string[] = [], input?: string) =>
    time(`\`${words}\``, job, () => cli([...words.split(' '), ...more], input));

  const cards = madeUpCards(size.cards);
  const list = join(newFolder(), 'imported.tsv');
  writeFileSync(list, cards.map(({ word, answers }) => `${word}\t${answers.join(', ')}\n`).join(''));
  await command('deck preview', 'cards', [list]);
  await command('deck import', 'cards', [list, '--from', LANGUAGES.from, '--to', LANGUAGES.to]);
  const lines = attemptsAt(cards).map(({ word, text }) => `${word}\t${text}\n`);
  const verdicts = await command('deck check', 'cards', ['imported', '--json'], lines.join(''));
  assert.equal(verdicts.match(/"right"/g)?.length, rightAmong(size.cards));
  await command('deck check --strict', 'cards', ['imported', '--json'], lines.join(''));
  const textbook = join(newFolder(), 'textbook.tsv');
  writeFileSync(textbook, listInNotation(size.rows));
  await time('`deck import`, in notation', 'rows', () => cli(['deck', 'import', textbook]));
  await command('deck show', 'cards', [OWN_DECK]);
  await command('deck export', 'cards', [OWN_DECK, join(newFolder(), 'exported.csv')]);
  await command('practice', undefined, ['--deck', 'imported', '--json'], PRACTICE_ANSWERS);
  await command('practice --reverse', 'cards', ['--deck', 'imported', '--json'], PRACTICE_ANSWERS);
  await command('stats', 'cards');
  await command('today', 'cards');
  await command('daily', undefined, ['--deck', 'imported', '--json'], PRACTICE_ANSWERS);
  await command('deck appeals');
  await command('download', 'cards', [join(newFolder(), 'mine.zip')]);
  const history = await command('history', 'matches', ['--limit', String(size.matches), '--json']);
  await command('replay', undefined, [JSON.parse(history).matches.at(-1).match, '--json']);
  await command('ranking --all');
  await command('ranking --all --by rating', 'users');
  await command('ranking', 'friends');
  await command('friends', 'friends');

  const roster = join(newFolder(), 'roster.csv');
  writeFileSync(roster, rosterOf(size.pupils));
  await command('class create', undefined, ['New']);
  await command('class add', 'pupils', ['New', roster]);
  await command('class assign', 'cards', ['New', OWN_DECK, '--due', DUE.due, '--range', '1-20']);
  await command('class results', 'pupils', [school.class, school.assignment]);
  await command('class marks', 'papers', [school.class]);

  const data = ['--data', server.folder];
  const other = [nameOf(size.users >> 1), ...data];
  const backup = [join(newFolder(), 'backup'), ...data];
  await command('admin users', 'users', data);
  for (const verb of ['show', 'reset-password', 'ban', 'unban', 'delete'])
    await command(`admin ${verb}`, undefined, other);
  await command('admin check', 'users', data);
  await command('admin backup', 'users', backup);
  await command('admin restore', 'users', backup);
  await server.stop();
  await time('`admin show`, server stopped', 'users', () => cli(['admin', 'show', nameOf(user), ...data]));
}

/** Makes a command print its peak resident kilobytes last. `maxRSS` would count the process that started it too. */
const PRINT_PEAK = `data:text/javascript,import { readFileSync } from 'node:fs';
  process.on('exit', () => console.log(/VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status'))[1]))`;

/** Returns the command's time and its peak memory. */
export async function importAnki({ size, server, time }: World, user: number, path: string) {
  const cli = await cliOf(server, user);
  const args = ['deck', 'import', path, '--from', LANGUAGES.from, '--to', LANGUAGES.to, '--json'];
  const startedAt = performance.now();
  const output = await time('`deck import`, an Anki package', 'notes', () =>
    cli(args, '', ['--import', PRINT_PEAK]),
  );
  const [reply = '', kilobytes] = output.trim().split('\n').slice(-2);
  assert.equal(JSON.parse(reply).entries, size.notes);
  return { ms: performance.now() - startedAt, megabytes: (Number(kilobytes) * 1024) / 1e6 };
}
