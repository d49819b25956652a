// The least that a duel costs: the peers' game, in memory and unchecked, on bare `net` with one write a turn.
import { createServer, type Socket } from 'node:net';
import { FrameReader, MAX_REQUEST_BYTES, type OutgoingFrame } from '../../src/protocol/frame.js';
import { encodeFrames } from '../../src/protocol/frame-buffer.js';
import { EVENTS, type EventName, OK, REQUESTS } from '../../src/protocol/messages.js';
import * as game from './shared/game.js';
import { announce } from './shared/ready.js';

const decoder = new TextDecoder();
const outboxes = new Map<Socket, OutgoingFrame[]>();

function send(socket: Socket, type: number, id: number, payload: unknown): void {
  if (outboxes.size === 0) setImmediate(flush);
  const frame = { type, id, payload: JSON.stringify(payload) };
  if (!outboxes.get(socket)?.push(frame)) outboxes.set(socket, [frame]);
}

function flush(): void {
  for (const [socket, frames] of outboxes) socket.write(encodeFrames(frames));
  outboxes.clear();
}

const server = createServer({ noDelay: true }, (socket) => {
  const reader = new FrameReader(MAX_REQUEST_BYTES);
  let player: game.Player;
  socket.on('error', () => socket.destroy());
  socket.on('data', (bytes) => {
    reader.push(bytes);
    for (let frame = reader.next(); frame; frame = reader.next()) {
      const { type, id } = frame;
      const request = JSON.parse(decoder.decode(frame.payload));
      const reply = (payload: unknown) => send(socket, OK, id, payload);
      if (type === REQUESTS.answer.type) player.duel?.answer(player, request, reply);
      else if (type === REQUESTS.challenge.type) game.challenge(player, request, reply);
      else if (type === REQUESTS.respond.type) game.acceptAndSeat(player, request, reply);
      else {
        player = game.playerWith(request.token) as game.Player;
        player.sink = {
          emit: (name: EventName, payload: unknown) => send(socket, EVENTS[name].type, 0, payload),
        };
        reply({});
      }
    }
  });
});
server.listen(0, '127.0.0.1', () => announce(server));
