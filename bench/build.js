import { readFileSync } from 'node:fs';
import { build } from 'esbuild';

const dependenciesIn = (folder) =>
  Object.keys(JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')).dependencies);

const forNode = {
  bundle: true,
  platform: 'node',
  external: [...['.', '..'].flatMap(dependenciesIn), 'ioredis', 'playwright-core', 'sql.js'],
  entryNames: '[name]',
  outdir: 'dist',
};

await build({ ...forNode, entryPoints: ['main.ts', 'load/flooder.ts', 'peers/*.ts'], format: 'esm' });
// Only `--require` reaches worker threads on every supported Node.
await build({
  ...forNode,
  entryPoints: ['harness/probe.ts'],
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
});
