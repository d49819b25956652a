// The least that a broadcast costs over `ws`: whatever one connection sends goes, unread, to all the others.
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';

const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
server.on('listening', () => {
  console.log(JSON.stringify({ httpPort: (server.address() as AddressInfo).port }));
});
server.on('connection', (sender) => {
  sender.on('message', (message) => {
    for (const socket of server.clients) if (socket !== sender) socket.send(message);
  });
});
