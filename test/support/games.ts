import { connect, connectWebSocket, fetchDeck } from 'wordquizzle';
import { mirrorFor } from 'wordquizzle/games';
import { WebSocket } from 'ws';
import { modeNamed } from '../../src/games/modes.js';
import { seededRandom } from './basics.js';
import { startWorld, throughLobby, watched } from './world.js';

/** A world whose players keep a board, as the terminal and the page do. */
export async function startArena(options) {
  const world = await startWorld(options);
  const { server, clock, address } = world;
  const dial = async (transport = 'tcp', at = address) => {
    const client = await (transport === 'ws'
      ? connectWebSocket(() => new WebSocket(`ws://127.0.0.1:${server.httpPort}/ws`))
      : connect(at, { transport }));
    return mirroring(watched(client));
  };
  const player = (name, transport, at) => world.player(name, dial(transport, at));
  const reader = await dial();
  const entries = await fetchDeck(reader, 'it-en');
  const answers = new Map(entries.map((card) => [card.word, card.answers[0]]));
  const recall = (word) => answers.get(word);
  const settle = (clients) => Promise.all(clients.map(throughLobby));

  return {
    ...world,
    recall,
    player,
    async guest(transport) {
      const client = await dial(transport);
      await client.request('guest');
      return client;
    },
    /** Two friends, one on TCP and one on a WebSocket. */
    async rivals() {
      const both = await Promise.all([player('ada'), player('bo', 'ws')]);
      await both[0].request('addFriend', { name: 'bo' });
      return both;
    },
    /** Resolves when they have heard all that happened in that time. */
    async pass(ms, ...clients) {
      await settle(clients);
      clock.advance(ms);
      await settle(clients);
    },
    /** The `players` move as the mode's bot would if it knew every word. Resolves to everyone's reports. */
    async playOut(players, idlers = []) {
      const everyone = [...players, ...idlers];
      await settle(everyone);
      const { match, mode } = players[0].started;
      const minds = players.map((_, seat) =>
        modeNamed(mode).board.bot(recall, seededRandom(seat + 1), 'hard'),
      );
      const isEnd = (event) => event.event === 'matchEnded' && event.match === match;
      while (!players[0].events.some(isEnd)) {
        for (const [seat, client] of players.entries()) {
          const { kind, ...action } = minds[seat].think(client.mirror.sight)?.action ?? {};
          // The last move ends the match a moment before its report comes.
          if (kind) await client.request(kind, { match, ...action }).catch(unlessOver);
          if (kind) await settle(players);
        }
        clock.advance(players[0].board.tickMs ?? 0);
        await settle(players);
      }
      return Promise.all(everyone.map((client) => client.next('matchEnded', isEnd)));
    },
  };
}

function unlessOver(error) {
  if (error.code !== 'unknown-match') throw error;
}

function mirroring(client) {
  client.onAny((event) => {
    if (event.event === 'matchStarted') {
      client.started = event;
      client.mirror = mirrorFor(event);
    } else if (event.match === client.started?.match) client.mirror?.take(event);
  });
  return Object.defineProperty(client, 'board', { get: () => client.mirror?.sight?.board });
}

/** The board that a replay's events lead to. */
export function lastBoardOf(events) {
  const mirror = mirrorFor(events[0]);
  for (const event of events) mirror.take(event);
  return mirror.sight?.board;
}
