/** The longest header of a WebSocket message from a server (RFC 6455, section 5.2). */
export const WEBSOCKET_HEADROOM = 10;

const WHOLE_AND_BINARY = 0x82;
/** Lengths below the first of these are written as they are. */
const [LENGTH_IN_16_BITS, LENGTH_IN_64_BITS] = [126, 127];

/**
 * Makes a message of the bytes that follow the headroom, in place. The `ws` library would write its header and the bytes
 * apart, which makes Node take a slower way to the socket.
 */
export function asWebSocketMessage(bytes: Buffer): Buffer {
  const length = bytes.length - WEBSOCKET_HEADROOM;
  const lengthBytes = length < LENGTH_IN_16_BITS ? 0 : length <= 0xffff ? 2 : 8;
  const message = bytes.subarray(WEBSOCKET_HEADROOM - 2 - lengthBytes);
  message[0] = WHOLE_AND_BINARY;
  if (lengthBytes === 0) message[1] = length;
  else if (lengthBytes === 2) {
    message[1] = LENGTH_IN_16_BITS;
    message.writeUInt16BE(length, 2);
  } else {
    message[1] = LENGTH_IN_64_BITS;
    message.writeBigUInt64BE(BigInt(length), 2);
  }
  return message;
}
