import { createSocket } from 'node:dgram';
import { isIPv6 } from 'node:net';
import type { Address } from '../protocol/address.js';
import {
  openDatagram,
  RESEND_MS,
  sealDatagram,
  UDP_FALLBACK_MS,
  type UdpKeys,
} from '../protocol/datagram.js';
import type { Frame } from '../protocol/frame.js';
import { ERROR, EVENTS, OK, REQUESTS, type ServerEvent } from '../protocol/messages.js';
import { decodePayload } from '../protocol/payload.js';
import type { InvitationChannel } from './connection.js';

/** Often enough to keep a NAT mapping open. */
const HELLO_EVERY_MS = 20_000;

/** Never fails: where UDP does not work, the server sends invitations over the main connection. */
export async function openInvitationChannel(
  server: Address,
  keys: UdpKeys,
  invited: (invitation: ServerEvent<'invitation'>) => void,
): Promise<InvitationChannel> {
  const socket = createSocket(isIPv6(server.host) ? 'udp6' : 'udp4');
  const pending = new Map<number, (reply?: Frame) => void>();
  let lastId = 0;
  let isClosed = false;
  let isOpen = await new Promise<boolean>((resolve) => {
    socket.on('error', () => resolve(false));
    socket.once('connect', () => resolve(true));
    socket.connect(server.port, server.host);
  });

  const send = (type: number, id: number, payload: object) => {
    if (isOpen) socket.send(sealDatagram(keys, { type, id, payload: JSON.stringify(payload) }), () => {});
  };

  const request = (type: number, payload: object) =>
    new Promise<Frame | undefined>((resolve) => {
      const id = ++lastId;
      const finish = (reply?: Frame) => {
        clearInterval(resending);
        clearTimeout(givingUp);
        pending.delete(id);
        resolve(reply);
      };
      const resending = setInterval(send, RESEND_MS, type, id, payload);
      const givingUp = setTimeout(finish, UDP_FALLBACK_MS);
      pending.set(id, finish);
      send(type, id, payload);
    });

  socket.on('message', (datagram) => {
    const frame = openDatagram(keys, datagram);
    if (frame?.type === OK || frame?.type === ERROR) pending.get(frame.id)?.(frame);
    if (frame?.type !== EVENTS.invitation.type) return;
    const event = { event: 'invitation', ...decodePayload(frame.payload) } as ServerEvent<'invitation'>;
    send(OK, 0, { invitation: event.invitation });
    invited(event);
  });

  const hello = () => void request(REQUESTS.udpHello.type, {});
  const greeting = setInterval(hello, HELLO_EVERY_MS);
  hello();

  return {
    respond: (payload) => request(REQUESTS.respond.type, payload),
    close() {
      if (isClosed) return;
      isClosed = true;
      isOpen = false;
      clearInterval(greeting);
      for (const finish of pending.values()) finish();
      socket.close();
    },
  };
}
