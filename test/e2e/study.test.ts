import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine, jsonLines } from '../support/cli.js';
import { openTerminal } from '../support/terminal.js';
import { fakeService, myMemoryReply, wordList } from '../support/translator.js';
import { ANIMALS, giveDeck, startWorld } from '../support/world.js';
import { sharedWorld } from './shared-world.js';

const emptyWorld = sharedWorld();

const LANGUAGES = ['--from', 'it', '--to', 'en'];

async function adaAt(options) {
  const world = options ? await startWorld(options) : emptyWorld();
  const cli = commandLine({ server: world.address });
  await cli.register('ada');
  return { world, cli };
}

test('a list is previewed with no server', async () => {
  const cli = commandLine();
  const file = wordList('Unit 4\n\nchat - cat, puss\n');
  expect(await cli.json('deck', 'preview', file)).toEqual({
    entries: [{ word: 'chat', answers: ['cat', 'puss'] }],
    skipped: [{ line: 1, reason: '"Unit 4" looks like a heading' }],
    notes: [],
    columns: [
      { number: 1, role: 'word', samples: ['chat'] },
      { number: 2, role: 'answer', samples: ['cat, puss'] },
    ],
    header: false,
  });
  expect(await cli.run('deck', 'preview', file)).toMatchObject({
    status: 0,
    stdout: 'chat  cat; puss\n',
    stderr: expect.stringContaining('Skipped line 1'),
  });
  expect(await cli.json('deck', 'preview', 'nowhere.csv')).toEqual({
    error: {
      code: 'invalid-request',
      message: 'nowhere.csv: There is no such file.',
      reason: 'file-unreadable',
      params: { path: 'nowhere.csv', cause: { id: 'file-missing' } },
    },
  });
});

test('a teacher imports, checks, exports and shares a list, and a pupil practises it', async () => {
  const { cli } = await adaAt();
  const file = wordList('cane;dog, hound\n-ino;=little\n', 'Week 3.csv');
  expect((await cli.run('deck', 'import', file)).status).toBe(2);
  expect(await cli.json('deck', 'import', file, ...LANGUAGES)).toEqual({ deck: 'Week 3', entries: 2 });
  expect((await cli.run('deck', 'import', file, ...LANGUAGES)).stderr).toContain('--replace');

  const checked = await cli.feed(
    '\ufeffIl Cane\tthe hound\r\n\ncane\tcat\ngatto\tcat',
    'deck',
    'check',
    'week 3',
    '--json',
  );
  expect(jsonLines(checked.stdout)).toEqual([
    { word: 'Il Cane', verdict: 'right' },
    { word: 'cane', verdict: 'wrong' },
    { word: 'gatto', verdict: 'unknown-word' },
  ]);
  expect(await cli.feed('cane\tdog\ncane dog\n', 'deck', 'check', 'it-en')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^right/),
    stderr: expect.stringMatching(/^Line 2: .* no tab/),
  });

  await cli.run('deck', 'export', 'week 3', 'out.csv');
  expect(readFileSync(join(cli.cwd, 'out.csv'), 'utf8')).toBe(
    '\ufeffword,translation\r\n"cane","dog; hound"\r\n"\'-ino","\'=little"\r\n',
  );
  expect((await cli.run('deck', 'export', 'it-en', 'out.csv')).stderr).toContain('exists already');
  await cli.run('deck', 'import', 'out.csv', ...LANGUAGES);
  expect(await cli.json('deck', 'show', 'out')).toEqual(await cli.json('deck', 'show', 'week 3'));

  const { code } = await cli.json('deck', 'share', 'week 3');
  await cli.register('bo');
  expect((await cli.run('deck', 'add', code)).stdout).toContain('practice --deck "ada/Week 3"');
  const practice = await cli.feed('dog\nsmall\n', 'practice', '--deck', 'ada/Week 3', '--json');
  expect(jsonLines(practice.stdout)).toMatchObject([
    { event: 'teach', word: 'cane', answers: ['dog', 'hound'] },
    { event: 'question', word: 'cane', isNew: true },
    { event: 'verdict', verdict: 'right' },
    { event: 'teach', word: '-ino' },
    { event: 'question', word: '-ino' },
    { event: 'verdict', verdict: 'wrong' },
    { event: 'practiceEnded', answered: 2, right: 1 },
  ]);
  expect((await cli.run('stats')).stdout).toMatch(
    /You know 1 of the 2 words[\s\S]*█{10}░{10} {2}50% of 2[\s\S]*-ino/,
  );

  await cli.run('appeal', 'ino');
  expect((await cli.run('deck', 'appeals', '--as', 'ada')).stdout).toMatch(
    /1 {2}-ino › small {2}Week 3 · bo/,
  );
  expect((await cli.run('deck', 'appeals', 'accept', '--as', 'ada')).status).toBe(2);
  await cli.run('deck', 'appeals', 'accept', '--all', '--as', 'ada');
  expect((await cli.json('deck', 'show', 'ada/week 3')).entries[1].answers).toEqual(['=little', 'small']);
  await cli.run('deck', 'delete', 'week 3', '--as', 'ada');
  expect((await cli.json('deck', 'show', 'ada/week 3')).error.code).toBe('unknown-deck');
});

test('a bare list shows its progress, and reports the word that has no translation', async () => {
  const { url } = await fakeService((word) => myMemoryReply(ANIMALS[word] ?? word));
  const { cli } = await adaAt({ translatorUrl: url });
  const { stdout, stderr } = await cli.run(
    'deck',
    'import',
    wordList('cane\n\npizza\ngatto\n'),
    ...LANGUAGES,
    '--json',
  );
  expect(JSON.parse(stdout)).toEqual({
    deck: 'words',
    entries: 2,
    skipped: [{ line: 3, reason: expect.stringContaining('"pizza"') }],
  });
  expect(stderr).toMatch(/Translating ─{20} 0\/3\nTranslating ━{20} 3\/3\n/);
});

test('the admin settles appeals whether the server runs, has stopped or was killed', async () => {
  const cli = commandLine();
  expect((await cli.run('admin', 'appeals')).stderr).toContain('has no users.json');
  expect(existsSync(join(cli.cwd, 'data'))).toBe(false);
  writeFileSync(join(cli.cwd, 'one.txt'), 'cane\tdog\ngatto\tcat');
  const server = await cli.serve('--dictionary', 'one.txt');
  await cli.register('ada', '--server', server.address);
  await cli.feed('hound\nrat\n', 'practice');
  for (const word of ['cane', 'gatto']) await cli.run('appeal', word);
  expect((await cli.json('admin', 'appeals')).appeals).toMatchObject([
    { id: 1, deck: 'one', answer: 'hound' },
    { id: 2 },
  ]);
  await cli.run('admin', 'appeals', 'accept', '1');
  expect((await cli.feed('cane\thound', 'deck', 'check', 'one')).stdout).toMatch(/^right/);

  server.child.kill('SIGKILL');
  await server.done;
  await cli.run('admin', 'appeals', 'reject', '2', '--data', 'data');
  expect(await cli.json('admin', 'appeals')).toEqual({ appeals: [] });
  expect((await cli.json('admin', 'appeals', '--accepted')).appeals).toMatchObject([{ id: 1 }]);
});

test('a challenge for later goes from one command line to another and back', async () => {
  const { cli } = await adaAt({ dictionary: wordList('cane\tdog') });
  await cli.register('bo');
  await cli.run('friends', 'add', 'ada');
  expect((await cli.run('challenge', 'ada')).stderr).toContain('challenge NAME --later');
  expect((await cli.feed('dog\n', 'challenge', 'ada', '--later')).stdout).toContain('ada has 7 days to play');
  // An input that has ended is no refusal.
  expect((await cli.run('wait', '--as', 'ada')).stderr).toContain('It will wait');
  expect((await cli.run('history', '--as', 'ada')).stdout).toContain("bo's challenge waits for you");
  const played = await cli.feed('cat\n', 'wait', '--accept', '--as', 'ada', '--json');
  expect(jsonLines(played.stdout).at(-1)).toMatchObject({ event: 'matchEnded', outcome: 'lost', score: -1 });
  expect((await cli.run('challenge', 'ada')).stdout).toMatch(/ada has played your challenge.\nYou won!/);
  expect((await cli.run('history')).stdout).toMatch(/ [\da-f]{12} {2}won +2 : -1 {2}ada · duel · words\n$/);
  expect((await cli.run('ranking', '--all')).stdout).toContain('You are number 1 of 2');
});

test('in a terminal, practice repeats a missed word, and gives way to an invitation', async () => {
  const { world, cli } = await adaAt();
  const bo = await world.player('bo');
  await bo.request('addFriend', { name: 'ada' });
  await giveDeck(bo, 'my animals', { farfalla: 'butterfly' });
  const { code } = await bo.request('shareDeck', { deck: 'my animals' });
  const ada = openTerminal(cli);
  await ada.enter(/bo online\n›$/, `deck add ${code}`);
  await ada.enter(/You have added[\s\S]*›$/, 'practice --deck "bo/my animals"');
  await ada.enter(/New farfalla = butterfly\nEnter goes on ›$/, '');
  await ada.enter(/1\/1 farfalla ›$/, '/udno');
  await ada.enter(/\/udno is no command here.*\n1\/1 farfalla ›$/, '/flaɪ/');
  await ada.enter(/✗ wrong[\s\S]*2\/2 farfalla ›$/, '/undo');
  await ada.enter(/Undone\.\n1\/1 farfalla ›$/, '//fly');
  await ada.enter(/✗ wrong[\s\S]*2\/2 farfalla ›$/, '/undo');
  await ada.enter(/Undone\.\n1\/1 farfalla ›$/, 'butterfly');
  await ada.enter(/Enter ends; \/undo ›$/, '/undo');
  await ada.enter(/Undone\.\n1\/1 farfalla ›$/, 'fly');
  await ada.enter(/2\/2 farfalla ›$/, '/right');
  await ada.enter(/farfalla counts as right for you[\s\S]*Enter ends; \/undo ›$/, '');
  await ada.enter(/1 of 1 right[\s\S]*›$/, 'practice --all --flashcards');
  await ada.enter(/to revise[\s\S]*1\/1 farfalla ›$/, '');
  await ada.enter(/butterfly\n.*4 Easy ›$/, '3');
  await ada.enter(/Good\nEnter ends; \/undo ›$/, '/undo');
  await ada.enter(/Undone\.\n1\/1 farfalla ›$/, '');
  await ada.enter(/butterfly\n.*4 Easy ›$/, '1');
  await ada.enter(/Again\n2\/2 farfalla ›$/, '/undo');
  await ada.enter(/Undone\.\n1\/1 farfalla ›$/, '/suspend');
  await ada.enter(/farfalla is suspended.*\nEnter ends; \/undo ›$/, '');
  await ada.enter(/^›$/m, 'unsuspend "bo/my animals" farfalla');
  await ada.enter(/back in practice[\s\S]*›$/, 'practice --all');
  await ada.enter(/1\/1 farfalla ›$/, 'moth');
  await ada.enter(/✗ wrong +butterfly\n2\/2 farfalla ›$/, 'buterfly');
  await ada.enter(/It is spelled butterfly\.\n +buterfly → but\[t\]erfly\nEnter ends; \/undo ›$/, '');
  await ada.enter(/0 of 1 right[\s\S]*\(you: moth\)[\s\S]*›$/, 'practice --deck it-en');
  await ada.shows(/19 new words[\s\S]*Enter goes on ›$/);
  const challenge = bo.request('challenge', { name: 'ada' });
  await ada.enter(/Accept\? \(y\/n\) ›$/, 'y');
  expect(await challenge).toHaveProperty('match');
});
