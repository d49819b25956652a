// The least that a broadcast costs over `ws`: whatever one connection sends goes, unread, to all the others.
import { WebSocketServer } from 'ws';
import { announce } from './shared/ready.js';

const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
server.on('listening', () => announce(server));
server.on('connection', (sender) => {
  sender.on('message', (message) => {
    for (const socket of server.clients) if (socket !== sender) socket.send(message);
  });
});
