import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder } from '../harness/processes.js';
import { cliOf } from '../harness/product.js';
import { nameOf } from '../harness/seed.js';
import { OWN_DECK } from './sockets.js';
import { attemptsAt, LANGUAGES, madeUpCards, rightAmong, type Size, type World } from './world.js';

const PRACTICE_ANSWERS = 'no idea\n'.repeat(100);

/** As a user whom `overSocket` has given a deck, a history and friends. It stops the server on the way. */
export async function onCommandLine({ size, server, time }: World, user: number): Promise<void> {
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
  await command('deck show', 'cards', [OWN_DECK]);
  await command('deck export', 'cards', [OWN_DECK, join(newFolder(), 'exported.csv')]);
  await command('practice', undefined, ['--deck', 'imported', '--json'], PRACTICE_ANSWERS);
  await command('stats', 'cards');
  const history = await command('history', 'matches', ['--limit', String(size.matches), '--json']);
  await command('replay', undefined, [JSON.parse(history).matches.at(-1).match, '--json']);
  await command('ranking --all');
  await command('ranking', 'friends');
  await command('friends', 'friends');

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
