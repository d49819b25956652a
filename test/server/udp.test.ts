import { expect, test } from 'vitest';
import { refusal } from '../support/basics.js';
import { frame, rawTcp, rawUdp } from '../support/raw.js';
import { PASSWORD, startWorld } from '../support/world.js';

const [OK, PING, INVITATION, RESPOND, HELLO, MATCH_STARTED] = [1, 3, 31, 32, 33, 40];
const isInvitation = ({ type }) => type === INVITATION;

/** ada uses the client library; bo speaks the bytes. */
async function meet() {
  const world = await startWorld();
  const ada = await world.player('ada');
  const tcp = await rawTcp(world.server.port);
  await tcp.ask(10, { name: 'bo', password: PASSWORD });
  const { udp: keys } = await tcp.ask(11, { name: 'bo', password: PASSWORD });
  await tcp.ask(20, { name: 'ada' });
  const openUdp = () => rawUdp(world.server.port, keys);
  const udp = await openUdp();
  let lastId = 100;
  const invitations = async () => {
    // Twice, since a balancer sends datagrams to two nodes in turn.
    for (const _ of [1, 2]) await Promise.all([udp.ask(PING, ++lastId), tcp.ask(PING)]);
    return {
      udp: udp.frames.all.filter(isInvitation).length,
      tcp: tcp.frames.all.filter(isInvitation).length,
    };
  };
  return {
    ...world,
    tcp,
    udp,
    openUdp,
    invitations,
    challenge: () => refusal(ada.request('challenge', { name: 'bo' })),
  };
}

test('the invitation and its answer travel by UDP, and a repeated answer takes effect once', async () => {
  const { udp, tcp, challenge, invitations } = await meet();
  expect(await udp.ask(HELLO, 1)).toEqual({ type: OK, id: 1 });
  const outcome = challenge();
  const sent = await udp.frames.next(isInvitation);
  expect(sent).toMatchObject({ id: 0, from: 'ada', mode: 'duel', deck: 'it-en', expiresInMs: 10_000 });
  for (const _ of [1, 2]) {
    expect(await udp.ask(RESPOND, 2, { invitation: sent.invitation, accept: true })).toEqual({
      type: OK,
      id: 2,
    });
  }
  expect(await outcome).toBe('not refused');
  expect(await invitations()).toEqual({ udp: 1, tcp: 0 });
  expect(tcp.frames.all.filter(({ type }) => type === MATCH_STARTED)).toHaveLength(1);
});

test('it is sent again until it is acknowledged', async () => {
  const { udp, clock, challenge, invitations } = await meet();
  await udp.ask(HELLO, 1);
  challenge();
  const { invitation } = await udp.frames.next(isInvitation);
  clock.advance(250);
  expect(await udp.frames.next(isInvitation)).toMatchObject({ invitation, expiresInMs: 9750 });
  await udp.send(OK, 0, { invitation });
  await invitations();
  clock.advance(5000);
  expect(await invitations()).toEqual({ udp: 2, tcp: 0 });
});

test('after a second of silence it also goes, once, over the main connection', async () => {
  const { udp, tcp, clock, challenge, invitations } = await meet();
  await udp.ask(HELLO, 1);
  challenge();
  await udp.frames.next(isInvitation);
  clock.advance(999);
  expect((await invitations()).tcp).toBe(0);
  clock.advance(2000);
  expect((await invitations()).tcp).toBe(1);
  expect(await tcp.frames.next(isInvitation)).toMatchObject({ expiresInMs: 9000 });
});

test('without a UDP address it goes over the main connection at once', async () => {
  const { tcp, challenge } = await meet();
  const outcome = challenge();
  const { invitation } = await tcp.frames.next(isInvitation);
  await tcp.ask(RESPOND, { invitation, accept: false });
  expect(await outcome).toBe('refused');
});

test('only a newer hello moves the address', async () => {
  const { udp, openUdp, challenge } = await meet();
  const elsewhere = await openUdp();
  await elsewhere.ask(HELLO, 1);
  await udp.ask(HELLO, 2);
  for (const id of [1, 2]) await elsewhere.send(HELLO, id);
  await udp.ask(PING, 3);
  challenge();
  await udp.frames.next(isInvitation);
  expect(elsewhere.frames.all).toEqual([{ type: OK, id: 1 }]);
});

test('forged and malformed datagrams get no reply, and other requests are refused', async () => {
  const { udp, tcp, logs } = await meet();
  const forged = udp.seal(frame(HELLO, 1));
  forged[forged.length - 1] ^= 1;
  const tooLong = udp.seal(frame(PING, 2, { pad: 'x'.repeat(2000) }));
  for (const datagram of [
    forged,
    tooLong,
    Buffer.from('hi'),
    udp.seal(Buffer.from('no frame at all')),
    udp.seal(frame(OK, 0, '[')),
  ]) {
    await udp.sendRaw(datagram);
  }
  await udp.ask(21, 3, { name: 'ada' });
  expect(udp.frames.all).toMatchObject([{ id: 3, code: 'invalid-request' }]);
  expect((await tcp.ask(22)).friends).toHaveLength(1);
  expect(logs).toEqual([]);
});
