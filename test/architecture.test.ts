import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { expect, test } from 'vitest';
import { protocolPage } from '../scripts/protocol-docs.js';
import { ERROR_CODES } from '../src/protocol/errors.js';
import { EVENTS, REQUESTS } from '../src/protocol/messages.js';
import { ROOT } from './support/basics.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

const SOURCE = ['src', 'cli']
  .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((file) => join(top, file)))
  .filter((file) => /\.tsx?$/.test(file));

function importsOf(file) {
  return Array.from(read(file).matchAll(/(?:from |import\()'([^']+)'/g), ([, target]) =>
    target.startsWith('.') ? join(dirname(file), target).replace(/\.js$/, '.ts') : target,
  );
}

test('a folder imports only from the rows above it in docs/architecture.md', () => {
  const rows = new Map();
  for (const [, row, cell] of read('docs/architecture.md').matchAll(/^\| (\d+) \| (.*?) \|/gm)) {
    for (const [, folder] of cell.matchAll(/`(.*?)`/g)) rows.set(folder, Number(row));
  }
  const folderOf = (path) => /^(?:src\/[^/]+|cli)/.exec(path)?.[0];
  for (const file of SOURCE) {
    const own = folderOf(file);
    for (const other of importsOf(file).map(folderOf)) {
      if (other && other !== own)
        expect(rows.get(other), `${file} imports ${other}`).toBeLessThan(rows.get(own));
    }
  }
});

test('the client and the codec import nothing from Node, so that they run in a browser', () => {
  const reached = new Set(['src/client/websocket.ts']);
  for (const file of reached) {
    if (file.startsWith('src/')) for (const target of importsOf(file)) reached.add(target);
  }
  expect(reached).toContain('src/protocol/frame.ts');
  expect([...reached].filter((file) => !file.startsWith('src/')).toSorted()).toEqual([
    'intl-messageformat',
    'valibot',
  ]);
});

test('no file imports itself in a circle, not even for a type', () => {
  const done = new Set();
  const visit = (file, path) => {
    expect(path, `a circle through ${file}`).not.toContain(file);
    if (done.has(file) || !SOURCE.includes(file)) return;
    for (const target of importsOf(file))
      visit(SOURCE.includes(target) ? target : `${target}x`, [...path, file]);
    done.add(file);
  };
  for (const file of SOURCE) visit(file, []);
});

test('docs/protocol.md is what `npm run docs` writes, and lists every error code', () => {
  const page = read('docs/protocol.md');
  expect(page).toBe(protocolPage());
  for (const [name, { type }] of Object.entries({ ...REQUESTS, ...EVENTS }))
    expect(page).toContain(`| ${type} | \`${name}\` |`);
  for (const code of ERROR_CODES) expect(page).toContain(`\`${code}\``);
});

test('no two messages have the same type', () => {
  const types = [...Object.values(REQUESTS), ...Object.values(EVENTS)].map(({ type }) => type);
  expect(new Set(types).size).toBe(types.length);
});
