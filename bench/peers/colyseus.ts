import { createServer } from 'node:http';
import { type Client, matchMaker, Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import type { Request } from '../../src/protocol/messages.js';
import type { Seat } from '../clients/colyseus.js';
import * as game from './shared/game.js';
import { announce } from './shared/ready.js';

/** Colyseus copies it through JSON, so it cannot be the player itself. */
type Auth = { name: string };
type Member = Client<game.Player, Auth>;

class ClientLine implements game.EventSink {
  constructor(readonly client: Client) {}

  emit(name: string, payload: unknown): void {
    this.client.send(name, payload);
  }
}

/** The game is all messages, so there is no state to patch. */
class MessageRoom extends Room {
  override patchRate = 0;

  handle<Payload>(
    name: string,
    handler: (player: game.Player, payload: Payload, reply: (payload: object) => void) => unknown,
  ): void {
    this.onMessage(name, (client: Member, payload: Payload) =>
      handler(client.userData as game.Player, payload, (reply) => client.send(name, reply)),
    );
  }
}

class Lobby extends MessageRoom {
  override autoDispose = false;

  static override async onAuth(token: string) {
    const player = game.playerWith(token);
    return player && { name: player.name };
  }

  override onCreate(): void {
    this.handle('score', (player, _, reply) => reply(game.score(player)));
    this.handle('friends', (player, _, reply) => reply(game.friends(player)));
    this.handle('ranking', (player, _, reply) => reply(game.ranking(player)));
    this.handle('challenge', game.challenge);
    this.onMessage('respond', (client: Member, request) => {
      const duel = game.accept(client.userData as game.Player, request);
      client.send('respond', {});
      return openRoomFor(duel);
    });
  }

  override onJoin(client: Member, _options: unknown, { name }: Auth): void {
    client.userData = game.playerNamed(name);
    client.userData.sink = new ClientLine(client);
  }

  override onLeave({ userData: player }: Member): void {
    if (player) player.sink = undefined;
  }
}

class DuelRoom extends MessageRoom {
  override maxClients = 2;

  override onCreate(): void {
    this.handle<Request<'answer'>>('answer', (player, request, reply) =>
      player.duel?.answer(player, request, reply),
    );
  }

  override onJoin(client: Member, _options: unknown, { name }: Auth): void {
    const player = game.playerNamed(name);
    client.userData = player;
    player.duel?.seat(player, new ClientLine(client));
  }
}

/** The seats go out over the lobby, which spares each player the matchmaker's HTTP request. */
async function openRoomFor({ players }: game.Duel): Promise<void> {
  const room = await matchMaker.createRoom('duel', {});
  for (const player of players) {
    const { sessionId } = await matchMaker.reserveSeatFor(room, {}, { name: player.name });
    const seat: Seat = { sessionId, room: { processId: room.processId, roomId: room.roomId } };
    (player.sink as ClientLine).emit('seat', seat);
  }
}

const http = createServer();
const transport = new WebSocketTransport({ server: http });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define('lobby', Lobby);
server.define('duel', DuelRoom);
await server.listen(0, '127.0.0.1');
await matchMaker.createRoom('lobby', {});
announce(http);
