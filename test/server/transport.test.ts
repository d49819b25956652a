import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { connect, connectWebSocket } from 'wordquizzle';
import { WebSocket } from 'ws';
import { refusal } from '../support/basics.js';
import { frame, parseFrame, rawTcp } from '../support/raw.js';
import { sharedWorld } from '../support/shared.js';
import { wordList } from '../support/translator.js';
import { PASSWORD, peopleAt, startDuel, startWorld, watched } from '../support/world.js';

const shared = sharedWorld();
const ada = { name: 'ada', password: PASSWORD };

describe('TCP', () => {
  test('pipelined requests take effect in order, and a pending challenge holds none up', async () => {
    const world = await startWorld();
    await world.player('bo');
    const { socket, reply, frames } = await rawTcp(world.server.port);
    const requests = [
      [23],
      [10, ada],
      [11, ada],
      [20, { name: 'bo' }],
      [30, { name: 'bo' }],
      [24],
      [13],
      [23],
    ];
    socket.write(Buffer.concat(requests.map(([type, payload], index) => frame(type, index + 1, payload))));
    expect(await Promise.all(requests.map((_, index) => reply(index + 1)))).toMatchObject([
      { type: 2, code: 'not-logged-in' },
      { type: 1, name: 'ada' },
      { type: 1, udp: { channel: expect.stringMatching(/^[\da-f]{16}$/) } },
      { type: 1 },
      { type: 2, code: 'offline' },
      { type: 1, ranking: [{ name: 'ada' }, { name: 'bo' }] },
      { type: 1 },
      { type: 2, code: 'not-logged-in' },
    ]);
    expect(frames.all.filter(({ id }) => id !== 0)).toHaveLength(requests.length);
  });

  test('a frame may arrive a byte at a time', async () => {
    const { socket, reply } = await rawTcp((await startWorld()).server.port);
    for (const byte of frame(10, 0xffff_ffff, { ...ada, name: 'Zoë', unknown: 'ignored' })) {
      await new Promise((resolve) => socket.write(Buffer.of(byte), () => setImmediate(resolve)));
    }
    expect(await reply(0xffff_ffff)).toMatchObject({ type: 1, name: 'Zoë' });
  });

  test('thousands of requests sent without reading all get their replies', async () => {
    const { socket, ask, frames } = await rawTcp((await startWorld({ rateLimits: false })).server.port);
    await ask(10, ada);
    await ask(11, ada);
    const requests = Array.from({ length: 20_000 }, (_, n) =>
      n % 200 ? frame(24, n + 5000) : frame(26, n + 5000, { deck: 'it-en' }),
    );
    socket.pause();
    await new Promise((resolve) => socket.write(Buffer.concat(requests), resolve));
    socket.resume();
    await expect.poll(() => frames.all.length).toBe(20_002);
    expect(new Set(frames.all.filter(({ type }) => type === 1).map(({ id }) => id)).size).toBe(20_002);
  });

  test.each([
    ['broken JSON', frame(10, 5, '{"password":"hunter2'), 'invalid-request', /not valid JSON/],
    ['bad UTF-8', frame(10, 5, Buffer.from('{"name":"\xff"}', 'latin1')), 'invalid-request', /UTF-8/],
    ['a list', frame(3, 5, '[]'), 'invalid-request', /JSON object/],
    ['null', frame(3, 5, 'null'), 'invalid-request', /JSON object/],
    ['a missing field', frame(10, 5, { name: 'ada' }), 'invalid-request', /"password" is missing/],
    ['a wrong type', frame(10, 5, { name: 7, password: 'x' }), 'invalid-request', /"name" must be a string/],
    [
      '51 words',
      frame(30, 5, { name: 'bo', words: 51 }),
      'invalid-request',
      /"words" must be .* from 1 to 50/,
    ],
    ['an unknown type', frame(999, 5), 'invalid-request', /type 999/],
    ['an event', frame(41, 5), 'invalid-request', /type 41/],
    ['id 0', frame(3, 0), 'invalid-request', /id other than 0/],
    ['version 2', frame(3, 5, '', 2), 'unsupported-version', /version 1, not 2/],
  ])('%s gets an error, and the connection lives on', async (_, bytes, code, message) => {
    const { socket, frames, ask } = await rawTcp(shared().server.port);
    socket.write(bytes);
    expect(await frames.next()).toEqual({
      type: 2,
      id: bytes.readUInt32BE(7),
      code,
      message: expect.stringMatching(message),
      reason: expect.any(String),
      params: expect.any(Object),
    });
    expect(await ask(3)).toMatchObject({ type: 1 });
  });

  test('a length over the limit closes the connection, after the replies to what came before', async () => {
    const { socket, frames, closed } = await rawTcp((await startWorld()).server.port);
    socket.write(Buffer.concat([frame(10, 1, ada), frame(3, 2, 'x'.repeat(1_000_000))]));
    await closed;
    expect(frames.all).toMatchObject([
      { type: 1, id: 1 },
      { type: 2, id: 2, code: 'too-large' },
    ]);
  });

  test('a deck comes 5,000 entries at a time', async () => {
    const dictionary = wordList(Array.from({ length: 5001 }, (_, n) => `w${n}\ta${n}`).join('\n'));
    const guest = await (await startWorld({ dictionary })).guest();
    expect((await guest.request('deck', { deck: 'words' })).entries).toHaveLength(5000);
    const lastPage = { entries: [{ word: 'w5000', answers: ['a5000'] }], total: 5001 };
    expect(await guest.request('deck', { deck: 'words', offset: 5000 })).toEqual(lastPage);
  });
});

describe('WebSocket', () => {
  const open = ({ server }, options) => new WebSocket(`ws://127.0.0.1:${server.httpPort}/ws`, options);

  test('a player on a WebSocket duels one on TCP', async () => {
    const world = await startWorld();
    const bo = await world.player('bo', watched(await connectWebSocket(() => open(world))));
    const cy = await world.player('cy');
    await bo.request('addFriend', { name: 'cy' });
    await startDuel(cy, bo, { words: 2 });
    await Promise.all([world.play(bo, 'rr'), world.play(cy, 'rw')]);
    expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'won', score: 4 });
  });

  test('one message may hold several frames; text ends the connection', async () => {
    const socket = open(await startWorld());
    await once(socket, 'open');
    socket.send(Buffer.concat([frame(3, 1), frame(3, 2)]));
    expect((await once(socket, 'message'))[0]).toEqual(Buffer.concat([frame(1, 1, {}), frame(1, 2, {})]));
    socket.send('hello');
    const closed = once(socket, 'close');
    expect(parseFrame((await once(socket, 'message'))[0])).toMatchObject({ code: 'invalid-request' });
    await closed;
  });

  test('a page from another site is turned away', async () => {
    const world = await startWorld();
    expect(await refusal(connectWebSocket(() => open(world, { origin: 'https://site.example' })))).toBe(
      'no-server',
    );
    const local = watched(await connectWebSocket(() => open(world, { origin: 'http://localhost:3000' })));
    expect(await local.request('ping')).toEqual({});
  });
});

describe('addresses', () => {
  test('an empty host is loopback, not every address', async () => {
    expect((await startWorld({ host: '' })).server).toMatchObject({ host: '127.0.0.1', publicHosts: [] });
  });

  test('IPv6 carries frames, datagrams and WebSockets', async () => {
    const { server } = await startWorld({ host: '::1' });
    const { player, play } = peopleAt(`[::1]:${server.port}`);
    const bo = await player('bo');
    const cy = await player(
      'cy',
      watched(await connectWebSocket(() => new WebSocket(`ws://[::1]:${server.httpPort}/ws`))),
    );
    await bo.request('addFriend', { name: 'cy' });
    // The server's clock stands still, so nothing but a datagram can bring this invitation once bo's hello is in.
    await startDuel(cy, bo, { words: 1 });
    await Promise.all([play(bo, 'r'), play(cy, 'w')]);
    expect(await bo.next('matchEnded')).toMatchObject({ outcome: 'won' });
  });

  test('a taken port names the option that changes it', async () => {
    const { port, httpPort } = (await startWorld()).server;
    await expect(startWorld({ port })).rejects.toThrow(/another program is using it.* --port/);
    await expect(startWorld({ httpPort })).rejects.toThrow(/--http-port/);
  });

  test('the client knows when it has reached something else', async () => {
    const client = await connect(`localhost:${(await startWorld()).server.httpPort}`);
    await expect(client.request('ping')).rejects.toThrow(/not a WordQuizzle server/);
  });
});
