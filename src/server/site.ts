import { readdir, readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { languageIn } from '../i18n/language-cookie.js';
import type { Page } from '../net/http.js';
import { LINK_KEY_LENGTH } from '../protocol/codes.js';
import { ROOM_CODE_LENGTH } from '../protocol/rooms.js';

/** Beside the built server. */
const FOLDER = new URL('./web/', import.meta.url);
const INDEX = 'index.html';
/** A room's link is the page too. */
const PAGE_PATH = new RegExp(
  `^/(?:[A-Z\\d]{${ROOM_CODE_LENGTH}}(?:-[A-Z\\d]{0,${LINK_KEY_LENGTH}})?)?$`,
  'i',
);
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.txt': 'text/plain; charset=utf-8',
  '.png': 'image/png',
  '.webmanifest': 'application/manifest+json',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};
const MAX_LANGUAGES = 20;

interface File {
  plain: Buffer;
  zipped: Buffer;
}

/** The web client's files. Each is read and compressed when first asked for. */
export function createSite(): (path: string, request: IncomingMessage) => Promise<Page | undefined> {
  let names: Promise<string[]> | undefined;
  const files = new Map<string, Promise<File>>();
  const load = async (name: string): Promise<File> => {
    const plain = await readFile(new URL(name, FOLDER));
    return { plain, zipped: await promisify(gzip)(plain) };
  };

  return async (path, { headers }) => {
    const name = PAGE_PATH.test(path) ? INDEX : path.slice(1);
    names ??= readdir(FOLDER);
    if (!(await names).includes(name)) return undefined;
    if (!files.has(name)) files.set(name, load(name));
    const { plain, zipped } = await (files.get(name) as Promise<File>);
    const isZipped = /\bgzip\b/.test(String(headers['accept-encoding'])) && zipped.length < plain.length;
    return {
      status: 200,
      body: isZipped ? zipped : plain,
      headers: {
        'content-type': TYPES[extname(name)] ?? 'application/octet-stream',
        // A name with a hash in it changes when its content does.
        'cache-control': /-[A-Z\d]{8}\./.test(name) ? 'public, max-age=31536000, immutable' : 'no-cache',
        vary: 'accept-encoding',
        ...(isZipped && { 'content-encoding': 'gzip' }),
        ...(name === INDEX && {
          'content-security-policy': policyFor(headers.host),
          'referrer-policy': 'no-referrer',
          vary: 'accept-encoding, accept-language, cookie',
          link: `</${catalogueFor(await names, headers)}>; rel=preload; as=fetch; crossorigin`,
        }),
      },
    };
  };
}

/** The catalogue that the page will most likely ask for. Told of it, the browser fetches it beside the script, not after. */
function catalogueFor(names: string[], headers: IncomingMessage['headers']): string | undefined {
  const chosen = languageIn(headers.cookie) ?? [];
  const languages = (headers['accept-language'] ?? '')
    .split(',', MAX_LANGUAGES)
    .map((tag) => tag.trim().split(/[-;]/)[0]);
  return [chosen, languages, 'en']
    .flat()
    .map((language) => names.find((name) => name.startsWith(`${language}-`) && name.endsWith('.json')))
    .find(Boolean);
}

function policyFor(host = ''): string {
  // Older Safari does not take 'self' to cover WebSockets.
  const sockets = /^[\w.-]+(?::\d+)?$/.test(host) ? ` ws://${host} wss://${host}` : '';
  return [
    "default-src 'none'",
    // SQLite and zstd, which read Anki packages, are WebAssembly, and zstd fetches its own from a `data:` address.
    "script-src 'self' 'wasm-unsafe-eval'",
    ...['style', 'font', 'img'].map((kind) => `${kind}-src 'self'`),
    `connect-src 'self' data:${sockets}`,
    ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
  ].join('; ');
}
