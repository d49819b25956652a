import { createServer } from 'node:http';
import { type DefaultEventsMap as Events, Server } from 'socket.io';
import type { Request } from '../../../src/protocol/messages.js';
import * as game from './game.js';
import { announce } from './ready.js';

type Check = <Name extends 'challenge' | 'respond' | 'answer'>(
  name: Name,
  payload: Request<Name>,
) => Request<Name>;

/** `checked` returns a request as the game may use it. */
export function serve(checked: Check): void {
  const http = createServer();
  const io = new Server<Events, Events, Events, { player: game.Player }>(http, {
    transports: ['websocket'],
    serveClient: false,
  });

  // Socket.IO's advice for saving memory: let go of the request that opened the connection.
  io.engine.on('connection', (connection: { request: unknown }) => {
    connection.request = null;
  });

  io.use((socket, next) => {
    const player = game.playerWith(socket.handshake.auth.token);
    if (!player) return next(new Error('not-logged-in'));
    socket.data.player = player;
    next();
  });

  io.on('connection', (socket) => {
    const { player } = socket.data;
    player.sink = socket as game.EventSink;
    socket.on('disconnect', () => {
      player.sink = undefined;
    });
    socket.on('score', (_, reply) => reply(game.score(player)));
    socket.on('friends', (_, reply) => reply(game.friends(player)));
    socket.on('ranking', (_, reply) => reply(game.ranking(player)));
    socket.on('challenge', (request, reply) => game.challenge(player, checked('challenge', request), reply));
    socket.on('answer', (request, reply) => player.duel?.answer(player, checked('answer', request), reply));
    socket.on('respond', (request, reply) => game.acceptAndSeat(player, checked('respond', request), reply));
  });

  http.listen(0, '127.0.0.1', () => announce(http));
}
