import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { decodeFrames, type Frame, type OutgoingFrame } from './frame.js';
import { encodeFrames } from './frame-buffer.js';
import type { Login } from './messages.js';

// 8 bytes channel | one frame | first 16 bytes of HMAC-SHA256(key, channel and frame)
const CHANNEL_BYTES = 8;
const KEY_BYTES = 32;
const TAG_BYTES = 16;
export const MAX_DATAGRAM_BYTES = 1200;

/** How often an unanswered datagram is sent again. */
export const RESEND_MS = 250;
/** How long to wait for an answer over UDP before using the main connection instead. */
export const UDP_FALLBACK_MS = 1000;

export type UdpKeys = Login['udp'];
/** In a cluster, `via` is the node that received the client's datagram, if that is not this node. */
export type UdpAddress = { address: string; port: number; via?: string };
export type SendDatagram = (datagram: Buffer, to: UdpAddress) => void;

/** What the server needs of its UDP socket: sending, and keys for a new channel. */
export interface Datagrams {
  send: SendDatagram;
  newKeys(): UdpKeys;
}

/** The channel's id starts with `prefix`, in hex, by which a cluster tells which node owns it. */
export function newUdpKeys(prefix = ''): UdpKeys {
  const secret = randomBytes(CHANNEL_BYTES + KEY_BYTES);
  return {
    channel: prefix + channelOf(secret).slice(prefix.length),
    key: secret.toString('hex', CHANNEL_BYTES),
  };
}

export function sealDatagram({ channel, key }: UdpKeys, frame: OutgoingFrame): Buffer {
  const signed = Buffer.concat([Buffer.from(channel, 'hex'), encodeFrames([frame])]);
  return Buffer.concat([signed, tagOf(key, signed)]);
}

export function channelOf(datagram: Buffer): string {
  return datagram.toString('hex', 0, CHANNEL_BYTES);
}

/** The frame inside, unless the datagram is forged or malformed. */
export function openDatagram({ key }: UdpKeys, datagram: Buffer): Frame | undefined {
  if (datagram.length < CHANNEL_BYTES + TAG_BYTES || datagram.length > MAX_DATAGRAM_BYTES) return undefined;
  const signed = datagram.subarray(0, -TAG_BYTES);
  if (!timingSafeEqual(tagOf(key, signed), datagram.subarray(-TAG_BYTES))) return undefined;
  try {
    const frames = decodeFrames(signed.subarray(CHANNEL_BYTES));
    return frames.length === 1 ? frames[0] : undefined;
  } catch {
    return undefined;
  }
}

function tagOf(key: string, signed: Buffer): Buffer {
  return createHmac('sha256', Buffer.from(key, 'hex')).update(signed).digest().subarray(0, TAG_BYTES);
}
