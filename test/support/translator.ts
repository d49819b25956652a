import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { tempFolder } from './basics.js';
import { cleanUp } from './lifetime.js';

/** An HTTP server whose `answer` returns `[status, body]`, or a promise of it. */
export async function fakeService(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://service');
    const fields = request.method === 'POST' ? await json(request) : Object.fromEntries(url.searchParams);
    requests.push({ method: request.method, path: url.pathname, ...fields });
    const [status, body] = await answer(fields.q);
    response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUp(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

export const myMemoryReply = (translatedText, matches = []) => [
  200,
  { responseData: { translatedText, match: 1 }, responseStatus: 200, matches },
];

export function wordList(content, name = 'words.txt') {
  const path = join(tempFolder(), name);
  writeFileSync(path, content);
  return path;
}
