import { Packr } from '@colyseus/msgpackr';
import type { RequestName } from '../../src/protocol/messages.js';
import type { Ports } from '../harness/processes.js';
import { Client, type OnReply } from './client.js';
import { type Transport, webSocketTransport } from './transport.js';

export interface Seat {
  sessionId: string;
  room: { processId: string; roomId: string };
}

// The first byte of a message. After `ROOM_DATA` come a name and a payload, both in MessagePack.
const JOIN_ROOM = 10;
const ROOM_DATA = 13;
const SHORT_STRING_LENGTH = 0x1f;
const NAME_AT = 2;

const packr = new Packr({ useRecords: false });

/** One connection to the lobby, and one to each match's room. A reply has its request's name, and no id. */
class ColyseusClient extends Client {
  readonly #port: number;
  readonly #lobby: Transport;
  #match: Transport | undefined;
  readonly #pending = new Map<string, OnReply[]>();

  constructor(port: number, seat: Seat, onJoined: () => void) {
    super();
    this.#port = port;
    this.#lobby = this.#take(seat, onJoined);
  }

  send(name: RequestName, payload: unknown, onReply: OnReply): void {
    const waiting = this.#pending.get(name);
    if (waiting) waiting.push(onReply);
    else this.#pending.set(name, [onReply]);
    const transport = name === 'answer' ? this.#match : this.#lobby;
    transport?.send(Buffer.concat([Buffer.of(ROOM_DATA), packr.pack(name), packr.pack(payload)]));
  }

  override decode(bytes: Uint8Array): unknown {
    return packr.unpack(bytes);
  }

  close(): void {
    this.#lobby.close();
    this.#match?.close();
  }

  #take({ room, sessionId }: Seat, onJoined?: () => void): Transport {
    const path = `/${room.processId}/${room.roomId}?sessionId=${sessionId}`;
    const transport = webSocketTransport(this.#port, path, (bytes) => {
      if (bytes[0] === ROOM_DATA) return this.#receive(bytes);
      if (bytes[0] !== JOIN_ROOM) throw new Error(`Colyseus refused: ${bytes}`);
      transport.send(Buffer.of(JOIN_ROOM));
      onJoined?.();
    });
    return transport;
  }

  #receive(bytes: Buffer): void {
    const payloadAt = NAME_AT + (bytes.readUInt8(1) & SHORT_STRING_LENGTH);
    const name = bytes.toString('latin1', NAME_AT, payloadAt);
    const payload = bytes.subarray(payloadAt);
    if (name === 'seat') this.#match = this.#take(this.decode(payload) as Seat);
    if (name === 'matchEnded') this.#match?.close();
    const onReply = this.#pending.get(name)?.shift();
    if (onReply) onReply(payload);
    else this.emit(name, payload);
  }
}

export async function joinColyseus({ httpPort }: Ports, token: string): Promise<Client> {
  const response = await fetch(`http://127.0.0.1:${httpPort}/matchmake/join/lobby`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body: '{}',
  });
  const seat = (await response.json()) as Seat | { error: string };
  if ('error' in seat) throw new Error(`Colyseus refused: ${seat.error}`);
  return new Promise((resolve) => {
    const client: Client = new ColyseusClient(httpPort, seat, () => resolve(client));
  });
}
