import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { expect, test } from 'vitest';
import { ERROR_CODES } from '../src/protocol/errors.js';
import { EVENTS, REQUESTS } from '../src/protocol/messages.js';
import { ROOT } from './support/basics.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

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
  const files = ['src', 'cli'].flatMap((top) =>
    readdirSync(join(ROOT, top), { recursive: true }).map((file) => join(top, file)),
  );
  for (const file of files.filter((each) => /\.tsx?$/.test(each))) {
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

test('docs/protocol.md lists every message, request field and error code', () => {
  const page = read('docs/protocol.md');
  for (const [name, { type, schema }] of Object.entries({ ...REQUESTS, ...EVENTS })) {
    const row = page.split('\n').find((line) => line.startsWith(`| ${type} | \`${name}\` |`));
    expect(row, name).toBeDefined();
    for (const field of Object.keys(schema?.entries ?? {})) expect(row.split('|')[3]).toContain(field);
  }
  for (const code of ERROR_CODES) expect(page).toContain(`\`${code}\``);
});
