import { expect, test } from 'vitest';
import { ClientModel } from '../../src/client/model/client-model.js';
import { errorFrom } from '../../src/protocol/errors.js';
import { refusal } from '../support/basics.js';
import { sharedWorld } from '../support/shared.js';
import { accept, giveDeck, startDuel, startWorld } from '../support/world.js';

const shared = sharedWorld();

async function pendingInvitation(world = shared()) {
  const [bo, ada, cy] = await world.friends('bo', 'ada', 'cy');
  const outcome = refusal(ada.request('challenge', { name: 'BO' }));
  const { invitation } = await bo.next('invitation');
  const respond = (client, accept) => refusal(client.request('respond', { invitation, accept }));
  return { world, ada, bo, cy, outcome, invitation, respond };
}

async function expectFree(host, guest) {
  const match = await startDuel(host, guest);
  expect(await guest.next('matchStarted')).toMatchObject({ match, players: [host.name, guest.name] });
}

test('a challenge needs an online friend and terms that exist', async () => {
  const world = shared();
  const [ada, , cy] = await world.friends('ada', 'bo', 'cy');
  await world.player('di');
  await cy.request('logout');
  for (const [request, code] of [
    [{ name: 'nobody' }, 'unknown-user'],
    [{ name: 'di' }, 'not-friends'],
    [{ name: 'cy' }, 'offline'],
    [{ name: 'ada' }, 'invalid-request'],
    [{}, 'invalid-request'],
    [{ name: 'bo', bot: true }, 'invalid-request'],
    [{ name: 'bo', mode: 'chess' }, 'invalid-request'],
    [{ name: 'bo', seconds: 0 }, 'invalid-request'],
    [{ name: 'bo', deck: 'xx-yy' }, 'unknown-deck'],
  ]) {
    expect(await refusal(ada.request('challenge', request)), JSON.stringify(request)).toBe(code);
  }
});

test('a refusal reaches the challenger, and cannot be taken back', async () => {
  const { ada, bo, outcome, respond } = await pendingInvitation();
  await respond(bo, false);
  expect(await outcome).toBe('refused');
  expect(await respond(bo, true)).toBe('unknown-invitation');
  await expectFree(ada, bo);
});

test('an answer just within 10 seconds counts', async () => {
  const { world, bo, outcome, respond } = await pendingInvitation();
  world.clock.advance(9999);
  await respond(bo, true);
  world.clock.advance(1);
  expect(await outcome).toBe('not refused');
  expect(await bo.received('invitation')).toHaveLength(1);
});

test('after 10 seconds it is a timeout, the friend is told, and a late answer is refused', async () => {
  const { world, ada, bo, outcome, invitation, respond } = await pendingInvitation();
  world.clock.advance(10_000);
  expect(await outcome).toBe('timeout');
  expect(await bo.next('invitationWithdrawn')).toMatchObject({ invitation, code: 'timeout' });
  expect(await respond(bo, true)).toBe('unknown-invitation');
  await expectFree(ada, bo);
});

test('while an invitation is open both are busy, and only the friend can answer it', async () => {
  const { ada, bo, cy, outcome, respond } = await pendingInvitation();
  expect(await refusal(cy.request('challenge', { name: 'bo' }))).toBe('busy');
  expect(await refusal(bo.request('challenge', { name: 'cy' }))).toBe('busy');
  expect(await refusal(ada.request('challenge', { name: 'bo' }))).toBe('busy');
  expect(await refusal(ada.request('challenge', { bot: true }))).toBe('busy');
  expect([await respond(ada, true), await respond(cy, true)]).toEqual([
    'unknown-invitation',
    'unknown-invitation',
  ]);
  await respond(bo, true);
  expect(await outcome).toBe('not refused');
  expect(await refusal(cy.request('challenge', { name: 'bo' }))).toBe('busy');
});

test('of two who challenge one friend at once, one plays', async () => {
  const [bo, ada, cy] = await shared().friends('bo', 'ada', 'cy');
  const outcomes = Promise.all([ada, cy].map((each) => refusal(each.request('challenge', { name: 'bo' }))));
  await accept(bo);
  expect((await outcomes).sort()).toEqual(['busy', 'not refused']);
});

test('crossed invitations on the same terms become one match', async () => {
  const [ada, bo] = await shared().friends('ada', 'bo');
  const [first, second] = await Promise.all([
    ada.request('challenge', { name: 'bo' }),
    bo.request('challenge', { name: 'ada' }),
  ]);
  expect(first).toEqual(second);
  for (const each of [ada, bo]) expect(await each.received('matchStarted')).toMatchObject([first]);
});

test('on other terms, the first invitation stands', async () => {
  const { bo, outcome, respond } = await pendingInvitation();
  await expect(bo.request('challenge', { name: 'ada', words: 3 })).rejects.toMatchObject({
    code: 'busy',
    message: expect.stringContaining('ada has already challenged you'),
  });
  await respond(bo, true);
  expect(await outcome).toBe('not refused');
});

test('a challenger who leaves withdraws the invitation', async () => {
  const { ada, bo, cy, invitation, respond } = await pendingInvitation();
  ada.close();
  expect(await bo.next('invitationWithdrawn')).toMatchObject({ invitation, code: 'offline' });
  expect(await respond(bo, true)).toBe('unknown-invitation');
  await expectFree(cy, bo);
});

test('a friend who leaves ends the challenge at once, and no timer is left', async () => {
  const { world, bo, outcome } = await pendingInvitation(await startWorld());
  bo.close();
  expect(await outcome).toBe('offline');
  expect(world.clock.timers).toBe(0);
});

function modelOf(client) {
  // The built client has a class of errors of its own, which the model's source would not know.
  const model = new ClientModel((...request) =>
    client.request(...request).catch((error) => Promise.reject(errorFrom(error))),
  );
  client.onAny((event) => event.event === 'matchStarted' || model.take(event));
  return model.invitations;
}

test('only the challenger can cancel an invitation, which leaves both free', async () => {
  const [ada, bo, cy] = await shared().friends('ada', 'bo', 'cy');
  const outcome = ada.request('challenge', { name: 'bo' }).catch((error) => error);
  const { invitation } = await bo.next('invitation');
  for (const other of [bo, cy]) await other.request('cancelChallenge');
  expect(await bo.received('invitationWithdrawn')).toEqual([]);

  await ada.request('cancelChallenge');
  const cause = { code: 'refused', reason: 'challenge-cancelled', params: { name: 'ada' } };
  expect(await outcome).toMatchObject(cause);
  expect(await bo.next('invitationWithdrawn')).toMatchObject({ invitation, ...cause });
  expect(await refusal(bo.request('respond', { invitation, accept: true }))).toBe('unknown-invitation');

  const match = await startDuel(ada, bo);
  await ada.request('cancelChallenge');
  expect(await ada.request('answer', { match, index: 0, text: '' })).toMatchObject({ verdict: 'skipped' });
});

test('a cancel that is sent right behind its challenge finds it', async () => {
  const [ada] = await shared().friends('ada', 'bo');
  const invitations = modelOf(ada);
  const match = invitations.challenge({ name: 'bo' });
  await invitations.cancel();
  expect([await match, invitations.sent]).toEqual([undefined, undefined]);
});

test("a missed invitation is challenged back with its game, but not with the friend's own deck", async () => {
  const [ada, bo] = await shared().friends('ada', 'bo');
  const invitations = modelOf(ada);
  const miss = async (settings) => {
    const outcome = refusal(bo.request('challenge', { name: 'ada', ...settings }));
    await ada.next('invitation');
    await bo.request('cancelChallenge');
    await Promise.all([outcome, ada.next('invitationWithdrawn')]);
    expect(invitations.missed).toHaveLength(1);
    const match = invitations.challengeBack(invitations.missed[0], false);
    const returned = await bo.next('invitation');
    await Promise.all([invitations.cancel(), match]);
    return returned;
  };
  const duel = { deck: 'fr-en', level: 2, words: 3, seconds: 45 };
  expect(await miss(duel)).toMatchObject({ from: 'ada', ...duel });
  expect(await miss({ mode: 'connect4' })).toMatchObject({ mode: 'connect4' });
  await giveDeck(bo);
  expect(await miss({ deck: 'animals' })).toMatchObject({ deck: 'it-en' });

  await bo.request('removeFriend', { name: 'ada' });
  await ada.next('friendRemoved');
  expect(invitations.missed).toEqual([]);
});
