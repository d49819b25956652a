import { ANIMALS, giveDeck, peopleAt } from './world.js';

export const viewOf = async (client) => (await client.received('room')).at(-1);

/** For a view that comes only once a word is on disk, and that no request of the test waits for. */
export const viewIn = (client, phase) => client.next('room', (view) => view.phase === phase);

export const answer = (client, index, text) => client.request('answerInRoom', { index, text });

/** A quiz on the animals, with a guest for each nickname. */
export async function classroomIn(world, nicknames, settings = {}, words = ANIMALS) {
  const host = await world.player('teacher');
  await giveDeck(host, 'animals', words);
  const { code, link } = await host.request('openRoom', { deck: 'animals', ...settings });
  const visitor = async (address = world.address) => {
    const client = await peopleAt(address).guest();
    return Object.assign(client, await client.request('guest'));
  };
  const join = async (nickname, address) => {
    const client = await visitor(address);
    await client.request('joinRoom', { code, nickname });
    return client;
  };
  const pupils = [];
  for (const nickname of nicknames) pupils.push(await join(nickname));
  /** Returns the host's view after the command, with the word's answer. */
  const run = async (command, name) => {
    await host.request('runRoom', { command, name });
    const view = await viewOf(host);
    return { ...view, right: words[view.word] };
  };
  return { world, clock: world.clock, host, code, link, pupils, visitor, join, run };
}
