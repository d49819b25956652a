import { expect, test } from 'vitest';
import { Sender } from 'ws';
import { asWebSocketMessage, WEBSOCKET_HEADROOM } from '../../src/net/websocket-message.js';

test.each([0, 1, 125, 126, 127, 65_535, 65_536, 300_000])(
  '%i bytes are framed as ws frames them',
  (length) => {
    const bytes = Buffer.alloc(WEBSOCKET_HEADROOM + length, 'payload');
    const wanted = Buffer.concat(Sender.frame(bytes.subarray(WEBSOCKET_HEADROOM), { fin: true, opcode: 2 }));
    expect(asWebSocketMessage(bytes).equals(wanted)).toBe(true);
  },
);
