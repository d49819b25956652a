import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { EVENTS, REQUESTS } from '../../src/protocol/messages.js';
import { createLimits } from '../../src/server/limits.js';
import { mailbox, manualClock, refusal, tempFolder } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { frame, parseFrame, rawTcp, rawUdp } from '../support/raw.js';
import { classroomIn } from '../support/rooms.js';
import { PASSWORD, startDuel, startWorld } from '../support/world.js';

const tally = (codes) =>
  Object.fromEntries([...new Set(codes)].map((code) => [code, codes.filter((each) => each === code).length]));
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, n) => make(n)));

/** Each on a new connection, from an address of loopback. */
async function tryLogin({ server }, from, password, more) {
  const { ask, socket } = await rawTcp(server.port, from);
  const { code = 'ok' } = await ask(11, { name: 'ada', password, online: false, ...more });
  socket.destroy();
  return code;
}

test('a stranger who guesses spends only their own tries', async () => {
  const world = await startWorld();
  const { device } = await world.player('ada');
  expect(tally(await times(30, () => tryLogin(world, '127.0.0.2', 'guess')))).toEqual({
    'wrong-password': 10,
    'rate-limited': 20,
  });
  expect(await tryLogin(world, '127.0.0.2', PASSWORD)).toBe('rate-limited');
  expect(await tryLogin(world, '127.0.0.2', PASSWORD, { device: 'forged' })).toBe('rate-limited');
  expect(await tryLogin(world, '127.0.0.2', PASSWORD, { device })).toBe('ok');
  expect(tally(await times(20, () => tryLogin(world, '127.0.0.3', PASSWORD)))).toEqual({ ok: 20 });
  world.clock.advance(60_000);
  expect(tally(await times(3, () => tryLogin(world, '127.0.0.2', 'guess')))).toEqual({
    'wrong-password': 1,
    'rate-limited': 2,
  });
});

test('guesses from many addresses get fewer tries each, and still do not lock the owner out', async () => {
  const world = await startWorld();
  await world.player('ada');
  await times(50, (n) => tryLogin(world, `127.0.1.${1 + (n % 5)}`, 'guess'));
  expect(tally(await times(10, () => tryLogin(world, '127.0.2.1', 'guess')))).toEqual({
    'wrong-password': 2,
    'rate-limited': 8,
  });
  expect(await tryLogin(world, '127.0.0.1', PASSWORD)).toBe('ok');
});

test('the command line is a known device, even after a logout', async () => {
  const world = await startWorld();
  const cli = commandLine({ server: world.address });
  await cli.register('ada');
  await cli.run('logout');
  await times(12, () => tryLogin(world, '127.0.0.1', 'guess'));
  const login = (from) => from.feed(`${PASSWORD}\n`, 'login', 'ada', '--password-stdin');
  expect((await login(commandLine({ server: world.address }))).stderr).toMatch(
    /Too many wrong passwords.*Try again in 60 seconds/,
  );
  expect((await login(cli)).status).toBe(0);
});

test('1,500 pupils behind one address register, mistype and log in at once', {
  timeout: 120_000,
}, async () => {
  const world = await startWorld();
  const outcomes = await times(300, async (connection) => {
    const pupil = await world.guest();
    const codes = [];
    for (let n = 5 * connection; n < 5 * connection + 5; n++) {
      const account = { name: `pupil${n}`, password: PASSWORD, online: false };
      await pupil.request('register', account);
      if (n % 5 === 0) await refusal(pupil.request('login', { ...account, password: 'typo' }));
      codes.push(await refusal(pupil.request('login', account)));
    }
    return codes;
  });
  expect(tally(outcomes.flat())).toEqual({ 'not refused': 1500 });
});

test('past the limit on registrations, each is told a wait of their own, and it is true', async () => {
  const clock = manualClock();
  const { registrations, turns } = createLimits(clock);
  const waitOf = (name) =>
    registrations.takeInTurn('school', name, turns).then(
      () => 0,
      ({ params }) => params.seconds,
    );
  expect(tally(await times(3000, (n) => waitOf(`pupil${n}`)))).toEqual({ 0: 3000 });
  const waits = await times(300, (n) => waitOf(`late${n}`));
  expect(waits).toEqual(Array.from({ length: 300 }, (_, n) => 2 * n + 2));
  clock.advance(599_000);
  // Trying early costs no turn, and newcomers queue behind.
  expect([await waitOf('late299'), await waitOf('newcomer')]).toEqual([1, 3]);
  clock.advance(1000);
  expect(tally(await times(300, (n) => waitOf(`late${n}`)))).toEqual({ 0: 300 });
  expect(await waitOf('late0')).toBe(4);
});

test('nobody is dropped while their password waits to be hashed, nor just after registering', async () => {
  const waiting = mailbox();
  const queued = (result) => () => new Promise((resolve) => waiting.put(() => resolve(result)));
  const world = await startWorld({ passwords: { hash: queued('hash'), verify: queued(true) } });
  const { ask, frames } = await rawTcp(world.server.port);
  for (const type of [REQUESTS.register.type, REQUESTS.login.type]) {
    world.networkClock.advance(25_000);
    const reply = ask(type, { name: 'ada', password: PASSWORD });
    const finish = await waiting.next();
    world.networkClock.advance(120_000);
    finish();
    expect(await reply).toMatchObject({ type: 1, name: 'ada' });
  }
  expect(frames.all.filter(({ type }) => type === EVENTS.heartbeat.type)).toHaveLength(24);
});

test('a flood of requests or of invitations is refused, and slows nobody else', async () => {
  const world = await startWorld();
  const [ada, bo, cy] = await world.friends('ada', 'bo', 'cy');
  expect(tally(await times(5100, () => refusal(cy.request('score'))))).toEqual({
    'not refused': 5000,
    'rate-limited': 100,
  });
  for (let n = 0; n < 25; n++) {
    const match = await startDuel(ada, bo);
    for (const each of [ada, bo]) await each.request('resign', { match });
  }
  bo.on('invitation', ({ invitation }) => bo.request('respond', { invitation, accept: false }));
  const codes = [];
  for (let n = 0; n < 21; n++) codes.push(await refusal(ada.request('challenge', { name: 'bo' })));
  expect(tally(codes)).toEqual({ refused: 20, 'rate-limited': 1 });
  world.clock.advance(5000);
  expect([
    await refusal(cy.request('score')),
    await refusal(ada.request('challenge', { name: 'bo' })),
  ]).toEqual(['not refused', 'refused']);
});

test('a flood before a login keeps nobody at that address from registering, joining or answering', async () => {
  const world = await startWorld();
  const host = await world.player('ada');
  const { link } = await host.request('openRoom', {});
  const [flooder, pupil] = [await world.guest(), await world.guest()];
  const flood = await times(101, () => refusal(flooder.request('deleteRoom', { code: 'ABCDEF' })));
  expect(flood.at(-1)).toBe('rate-limited');
  await pupil.request('guest');
  await pupil.request('joinRoom', { code: link, nickname: 'Bo' });
  await host.request('runRoom', { command: 'next' });
  expect(await refusal(pupil.request('answerInRoom', { index: 0, text: 'a' }))).toBe('not refused');
  expect(await refusal(flooder.request('register', { name: 'cy', password: PASSWORD }))).toBe('not refused');
});

test('nobody has over 2,000 friends, or is made to', async () => {
  const data = tempFolder();
  const fans = Array.from({ length: 2000 }, (_, n) => ({ name: `fan${n}`, score: 0, friends: ['star'] }));
  const star = { name: 'star', score: 0, friends: fans.map(({ name }) => name) };
  writeFileSync(join(data, 'users.json'), JSON.stringify({ version: 1, users: [star, ...fans] }));
  const ada = await (await startWorld({ data })).player('ada');
  expect(await refusal(ada.request('addFriend', { name: 'star' }))).toBe('quota-exceeded');
});

test('frames are small before a login, and JSON is shallow', async () => {
  const world = await startWorld();
  const { token } = await world.player('ada');
  const padded = { pad: 'x'.repeat(9000) };
  expect(await (await rawTcp(world.server.port)).ask(3, padded)).toMatchObject({ code: 'too-large' });
  const { ask } = await rawTcp(world.server.port);
  expect(await Promise.all([ask(12, { token }), ask(3, padded)])).toMatchObject([{ type: 1 }, { type: 1 }]);
  const nested = (depth) => `{"a":"\\"${'['.repeat(40)}","b":${'['.repeat(depth)}${']'.repeat(depth)}}`;
  expect(await ask(3, nested(15))).toMatchObject({ type: 1 });
  expect(await ask(3, nested(16))).toMatchObject({
    code: 'invalid-request',
    message: expect.stringContaining('nested'),
  });
});

test('a WebSocket message is not gathered without end', async () => {
  const socket = new WebSocket(`ws://127.0.0.1:${(await startWorld()).server.httpPort}/ws`).on(
    'error',
    () => {},
  );
  await once(socket, 'open');
  const [reply, closed] = [once(socket, 'message'), new Promise((resolve) => socket.on('close', resolve))];
  for (let n = 0; n < 25; n++)
    await new Promise((resolve) =>
      socket.send(Buffer.alloc(8000), { fin: false }, () => setTimeout(resolve, 2)),
    );
  expect(parseFrame((await reply)[0])).toMatchObject({ code: 'too-large' });
  await closed;
});

test('connections past the limit are turned away, and those within it go on', async () => {
  const world = await startWorld({ maxConnections: 2 });
  const [ada, bo] = [await world.player('ada'), await world.player('bo')];
  expect(await (await world.guest()).closed).toMatchObject({ code: 'rate-limited' });
  bo.close();
  await expect.poll(async () => refusal((await world.guest()).request('ping'))).toBe('not refused');
  expect(await ada.request('score')).toEqual({ score: 0 });
});

test('a client that never logs in, finishes a frame or reads is dropped after 30 seconds; an idle one is not', async () => {
  const world = await startWorld({ rateLimits: false });
  const { token } = await world.player('ada');
  const [guest, trickler, deaf, idle] = await times(4, () => rawTcp(world.server.port));
  for (const each of [trickler, deaf, idle]) await each.ask(12, { token, online: false });
  const browsing = await world.guest();
  trickler.socket.write(frame(3, 1, { pad: 'x'.repeat(100) }).subarray(0, 20));
  deaf.socket
    .pause()
    .write(Buffer.concat(Array.from({ length: 2000 }, () => frame(26, 1, { deck: 'it-en' }))));
  const connections = async () =>
    /^wordquizzle_connections (\d+)/m.exec(
      await (await fetch(`http://127.0.0.1:${world.server.httpPort}/metrics`)).text(),
    )[1];

  for (let seconds = 0; seconds < 30; seconds += 5) {
    world.networkClock.advance(5000);
    trickler.socket.write('x');
    expect(await guest.ask(3)).toMatchObject({ type: 1 });
    await connections();
  }
  await expect.poll(() => world.networkClock.advance(2500) ?? connections()).toBe('2');
  expect(await Promise.all([guest.reply(0), trickler.reply(0)])).toMatchObject([
    { code: 'login-overdue' },
    { code: 'timeout' },
  ]);
  expect(await idle.ask(23)).toMatchObject({ score: 0 });
  // The client library makes a guest's next request on a new connection.
  expect(await browsing.request('register', { name: 'bo', password: PASSWORD })).toEqual({ name: 'bo' });
});

test("a datagram replayed without end spends none of its owner's requests", async () => {
  const world = await startWorld();
  const ada = await world.player('ada');
  const replayer = await rawUdp(world.server.port, ada.udp);
  for (let n = 0; n < 6000; n++) {
    await replayer.send(33, 1);
    if (n % 50 === 0) await new Promise(setImmediate);
  }
  expect(tally(await times(1000, () => refusal(ada.request('score'))))).toEqual({ 'not refused': 1000 });
});

test('a connection that has had five wrong passwords gets another try after a minute', async () => {
  const world = await startWorld();
  const ada = await world.player('ada');
  const login = (password) => refusal(ada.request('login', { name: 'ada', password }));
  expect(tally(await times(6, () => login('typo')))).toEqual({ 'wrong-password': 5, 'rate-limited': 1 });
  world.clock.advance(60_000);
  expect(await login(PASSWORD)).toBe('not refused');
});

test('HTTP requests cannot be piled up on one connection', async () => {
  const socket = createConnection((await startWorld()).server.httpPort, '127.0.0.1').on('error', () => {});
  socket.resume().write('GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n'.repeat(1000));
  await new Promise((resolve) => socket.on('close', resolve));
  expect(socket.bytesRead).toBeLessThan(5000);
});

test('guessing codes is limited by connection and by address, but a link works and a seat can be taken back', async () => {
  const { world, host, code, link, pupils, visitor, join } = await classroomIn(await startWorld(), ['Ada']);
  const guesses = async (count) => {
    const client = await visitor();
    const guess = () => refusal(client.request('joinRoom', { code: '000000', nickname: 'x' }));
    return Promise.all(Array.from({ length: count }, guess));
  };
  expect(await guesses(11)).toEqual([...Array(10).fill('unknown-room'), 'rate-limited']);
  for (let connection = 1; connection < 30; connection++) await guesses(10);
  expect(await guesses(1)).toEqual(['rate-limited']);
  expect(await refusal(join('Bo'))).toBe('rate-limited');
  expect(await pupils[0].request('joinRoom', { code })).toMatchObject({ code });
  const late = await visitor();
  const forged = link.replace(/-\w+$/, `-${'A'.repeat(16)}`);
  expect(await refusal(late.request('joinRoom', { code: forged, nickname: 'Cy' }))).toBe('rate-limited');
  expect(await late.request('joinRoom', { code: link, nickname: 'Cy' })).toEqual({ code, link });
  const shared = await host.request('share', await host.request('challenge', { bot: true }));
  expect(await refusal(late.request('watch', { code: shared.code }))).toBe('rate-limited');
  expect(await refusal(late.request('watch', { code: shared.link }))).toBe('not refused');
  for (const clock of [world.clock, world.networkClock]) clock.advance(1000);
  expect(await refusal(join('Bo'))).toBe('not refused');
});
