import { build } from 'esbuild';

const forNode = {
  bundle: true,
  platform: 'node',
  packages: 'external',
  entryNames: '[name]',
  outdir: 'dist',
};

await build({ ...forNode, entryPoints: ['main.ts', 'peers/*.ts'], format: 'esm' });
// Only `--require` reaches worker threads on every supported Node.
await build({
  ...forNode,
  entryPoints: ['harness/probe.ts'],
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
});
