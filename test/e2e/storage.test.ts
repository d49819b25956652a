import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { request } from 'undici';
import { beforeAll, expect, test, vi } from 'vitest';
import { fetchDeck } from 'wordquizzle';
import { startServer } from 'wordquizzle/server';
import { journalsIn, readUsers, refusal, tempFolder } from '../support/basics.js';
import { watchingBugs } from '../support/bugs.js';
import { commandLine } from '../support/cli.js';
import { giveDeck, PASSWORD, peopleAt, startDuel, startWorld } from '../support/world.js';

const edit = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));
const contentsOf = (data) =>
  ['users.json', 'records.mdb', ...journalsIn(data)].map(
    (name) => existsSync(join(data, name)) && readFileSync(join(data, name), 'latin1'),
  );
const namesIn = (data) => readUsers(data).map(({ name }) => name);

const PORTS = { port: 0, httpPort: 0 };
const prepared = { stopped: '', killed: '', token: '' };

/** ada and her deck are in the files. In the folder of the server that was killed, bo and cy are only in the journal. */
beforeAll(async () => {
  const cli = commandLine();
  const data = join(cli.cwd, 'data');
  const server = await cli.serve();
  const { player, guest } = peopleAt(server.address, { reconnect: false });
  const ada = await player('ada');
  await giveDeck(ada);
  // A deck alone would stay in the journal for a minute.
  await (await guest()).request('login', { name: 'ada', password: PASSWORD, online: false });
  await vi.waitUntil(() => journalsIn(data).length === 0, { timeout: 10_000 });
  // With a folder in the draft's place, no snapshot can be written.
  mkdirSync(join(data, 'users.json.tmp'));
  for (const name of ['bo', 'cy']) await (await guest()).request('register', { name, password: PASSWORD });
  server.child.kill('SIGKILL');
  await server.done;
  rmSync(join(data, 'users.json.tmp'), { recursive: true });
  Object.assign(prepared, { killed: data, stopped: tempFolder(), token: ada.token });
  cpSync(data, prepared.stopped, { recursive: true });
  await (await startWorld({ data: prepared.stopped })).server.close();
});

function folderThatWas(how: 'stopped' | 'killed') {
  const cli = commandLine();
  const data = join(cli.cwd, 'data');
  cpSync(prepared[how], data, { recursive: true });
  const refusedStart = async () => {
    const before = contentsOf(data);
    const error = await startServer({ data, ...PORTS, log: watchingBugs() }).then(
      (server) => server.close(),
      (refused) => refused,
    );
    expect([error, contentsOf(data)]).toEqual([expect.any(Error), before]);
    return error.message;
  };
  return { cli, data, file: join(data, 'users.json'), token: prepared.token, refusedStart };
}

test('a torn journal tail is dropped; damage before it stops the start, and recover keeps the rest', async () => {
  const { cli, data, refusedStart } = folderThatWas('killed');
  const journal = join(data, journalsIn(data)[0]);
  appendFileSync(join(data, journalsIn(data).at(-1)), '0badf00d {"posi');
  const copy = tempFolder();
  cpSync(data, copy, { recursive: true });
  await startWorld({ data: copy });
  expect(namesIn(copy)).toEqual(['ada', 'bo', 'cy']);

  edit(journal, (text) => text.replace('"bo"', '"bx"'));
  expect(await refusedStart()).toMatch(/journal-\d+\.log, line 1: the record is damaged.*admin recover/);
  expect(await cli.run('serve', '--port', '0', '--http-port', '0')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('the record is damaged'),
  });
  expect((await cli.run('admin', 'recover')).stdout).toMatch(/Left out: .*line 1: the record is damaged/);
  await startWorld({ data });
  expect(namesIn(data)).toEqual(['ada', 'cy']);
});

test('a damaged, empty or newer users.json stops the start with the place and the way out', async () => {
  const { cli, file, refusedStart } = folderThatWas('stopped');
  const good = readFileSync(file, 'utf8');
  for (const [text, cause] of [
    [good.replace('"name": "bo"', '"name" "bo"'), /users\.json: .* at line 3, column 9/],
    ['', /users\.json: it is empty/],
    [good.replace('"version": 2', '"version": 3'), /newer WordQuizzle/],
  ]) {
    writeFileSync(file, text);
    const message = await refusedStart();
    expect(message).toMatch(cause);
    expect(message).toMatch(/admin restore/);
    expect(message).not.toContain('argon2');
  }
  expect(await cli.run('admin', 'check')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('newer'),
  });
});

test('records that are missing, cut or damaged stop the start', async () => {
  const { cli, data, refusedStart } = folderThatWas('stopped');
  const path = join(data, 'records.mdb');
  const good = readFileSync(path, 'latin1');
  for (const [spoil, cause] of [
    [() => rmSync(path), /is missing/],
    [() => truncateSync(path, 9000), /has 9000 bytes/],
    [() => writeFileSync(path, 'x'.repeat(good.length)), /not an LMDB file/],
    [
      () => writeFileSync(path, good.replaceAll('butterfly', 'butterfry'), 'latin1'),
      /"cards:ada\/animals" is damaged/,
    ],
  ]) {
    writeFileSync(path, good, 'latin1');
    spoil();
    expect(await refusedStart()).toMatch(cause);
  }
  await cli.run('admin', 'recover');
  expect((await cli.json('admin', 'users')).users).toHaveLength(3);
});

test('an edit made while stopped is honoured in any layout, also if a crash follows', async () => {
  const { cli, data, file, token } = folderThatWas('stopped');
  const document = JSON.parse(readFileSync(file, 'utf8'));
  document.users[0].score = 99;
  rmSync(file);
  writeFileSync(file, `\ufeff${JSON.stringify(document, null, 4).replaceAll('\n', '\r\n')}`, { mode: 0o644 });
  const server = await cli.serve();
  for (const name of readdirSync(data)) expect(statSync(join(data, name)).mode & 0o077, name).toBe(0);
  const ada = await peopleAt(server.address, { reconnect: false }).guest();
  await ada.request('resume', { token });
  await ada.request('addFriend', { name: 'bo' });
  server.child.kill('SIGKILL');
  await server.done;
  await startWorld({ data });
  expect(readUsers(data)[0]).toMatchObject({ score: 99, friends: ['bo'] });
});

test('an edit made while it runs is saved aside and reported, even if nothing else changes', async () => {
  const { data, file } = folderThatWas('stopped');
  const events = [];
  await startWorld({ data, log: watchingBugs((_, { event } = {}) => events.push(event)) });
  edit(file, (text) => text.replace('"score": 0', '"score": 99'));
  await expect.poll(() => events).toContain('edit-saved-aside');
  const aside = readdirSync(data).find((name) => name.startsWith('users.json.edited-'));
  expect(readFileSync(join(data, aside), 'utf8')).toContain('"score": 99');
  await expect.poll(() => readUsers(data)[0].score).toBe(0);
});

test('an edited or missing file that meets a journal stops the start, and recover keeps both', async () => {
  const { cli, data, file, token, refusedStart } = folderThatWas('killed');
  const edited = readFileSync(file, 'utf8').replace('"score": 0', '"score": 99');
  rmSync(file);
  expect(await refusedStart()).toMatch(/is missing.*To keep both.*admin recover/);
  writeFileSync(file, edited);
  expect(await refusedStart()).toMatch(/was edited.*To keep both.*admin recover/);

  const { kept, leftOut } = await cli.json('admin', 'recover');
  expect([leftOut, namesIn(join(cli.cwd, kept))]).toEqual([[], ['ada']]);
  const ada = await (await startWorld({ data })).guest();
  await ada.request('resume', { token });
  expect(readUsers(data)).toMatchObject([{ score: 99 }, { name: 'bo' }, { name: 'cy' }]);
  expect(await fetchDeck(ada, 'animals')).toHaveLength(3);
  expect((await cli.run('admin', 'recover')).stderr).toContain('Another server is using');
});

test('a missing users.json is never replaced by an empty store', async () => {
  const { file, refusedStart } = folderThatWas('stopped');
  rmSync(file);
  expect(await refusedStart()).toMatch(/users\.json: it is missing.*Put it back/);
});

test('records that are removed while it runs are reported, and not taken for empty', async () => {
  const { cli, data, refusedStart } = folderThatWas('stopped');
  const server = await cli.serve();
  rmSync(join(data, 'records.mdb'));
  await peopleAt(server.address).player('di');
  expect((await cli.run('admin', 'check')).stderr).toContain('was removed');
  expect((await cli.run('admin', 'backup')).stderr).toContain('records.mdb: it is missing');
  server.child.kill('SIGTERM');
  expect(await server.done).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('the journal keeps the changes'),
  });
  expect(await refusedStart()).toMatch(/records\.mdb: it is missing/);
});

test('damage to any one page of the records ends in a message or does no harm, never in a crash', async () => {
  const { cli, data } = folderThatWas('stopped');
  const path = join(data, 'records.mdb');
  const good = readFileSync(path);
  for (let page = 2 * 4096; page < good.length; page += 4096) {
    writeFileSync(path, Buffer.from(good).fill(0xff, page + 20, page + 28));
    const { status, stdout, stderr } = await cli.run('admin', 'check');
    expect(`${status} ${stdout}${stderr}`).toMatch(/^0 All is well|^1 .*records\.mdb: .*admin recover/s);
  }
});

test('on a full disk changes are refused and reads go on, until there is room again', async () => {
  const cli = commandLine();
  const server = await cli.serve();
  const limitFilesTo = (bytes) => execFileSync('prlimit', [`--pid=${server.child.pid}`, `--fsize=${bytes}:`]);
  const health = async () =>
    (await request(`http://127.0.0.1:${server.listening.httpPort}/healthz`, { reset: true })).statusCode;
  const { player } = peopleAt(server.address, { reconnect: false });
  const [ada] = await Promise.all(['ada', 'bo', 'cy'].map((name) => player(name)));
  await giveDeck(ada);
  limitFilesTo(20);
  expect(await refusal(ada.request('addFriend', { name: 'bo' }))).toBe('storage-failed');
  expect([await ada.request('friends'), await health()]).toEqual([{ friends: [] }, 503]);
  limitFilesTo('unlimited');
  expect(await health()).toBe(200);
  await ada.request('addFriend', { name: 'cy' });
  server.child.kill('SIGKILL');
  expect((await server.done).stderr).toMatch(/"event":"read-only"[\s\S]*"event":"writable"/);
  expect(await cli.json('admin', 'show', 'ada')).toMatchObject({ friends: ['cy'], decks: ['ada/animals'] });
});

/**
 * Ends every worker thread when a match's result, the job with `"participants"`, is sent. The first is lost on the way
 * and the second try gets through; the third is stored, but its reply is not read.
 */
const SABOTAGE = `
const { Worker } = require('node:worker_threads');
const post = Worker.prototype.postMessage;
const workers = new Set();
let results = 0;
Worker.prototype.postMessage = function (message, transfer) {
  workers.add(this);
  const nth = message.buffer && Buffer.from(message).includes('"participants"') ? ++results : 0;
  if (nth === 3) this.removeAllListeners('message');
  if (nth !== 1) post.call(this, message, transfer);
  if (nth === 1 || nth === 3) setTimeout(() => workers.forEach((worker) => worker.terminate()), 200);
};`;

test('crashed workers are replaced, and a result that they were storing counts once', async () => {
  const hook = join(tempFolder(), 'sabotage.cjs');
  writeFileSync(hook, SABOTAGE);
  const server = await commandLine({ env: { NODE_OPTIONS: `--require ${hook}` } }).serve();
  const { friends, play, player } = peopleAt(server.address);
  const [ada, bo] = await friends('ada', 'bo');
  for (const score of [2, 4]) {
    await startDuel(ada, bo, { words: 1 });
    await Promise.all([play(ada, 'r'), play(bo, 's')]);
    expect(await ada.next('matchEnded')).toMatchObject({ score });
  }
  expect(await ada.request('history')).toMatchObject({ total: 2 });
  expect(await (await player('cy')).request('score')).toEqual({ score: 0 });
  expect(server.output.stderr.match(/"event":"worker-crashed"/g).length).toBeGreaterThanOrEqual(3);
});
