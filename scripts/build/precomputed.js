import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { forNode } from './for-node.js';

/** Stores the built-in decks ready for use. Returns the paths of the files. */
export async function writePrecomputed() {
  await build({
    ...forNode,
    entryPoints: ['scripts/precompute.ts'],
    outdir: 'dist',
    format: 'esm',
  });
  const { valuesByPath } = await import('../../dist/precompute.js');
  return Array.from(valuesByPath, ([path, value]) => {
    const json = JSON.stringify(value);
    // A running server may be reading the file.
    if (!existsSync(path) || readFileSync(path, 'utf8') !== json) writeFileSync(path, json);
    return `dist/${basename(path)}`;
  });
}
