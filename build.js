import { readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

// Bundled, because loading a few files instead of dozens is what keeps one-shot commands quick.
// The output is flat: code finds the workers beside itself and the decks one folder up.
const { metafile } = await build({
  entryPoints: {
    wordquizzle: 'cli/main.ts',
    index: 'src/index.ts',
    server: 'src/server/server.ts',
    'accounts-worker': 'src/workers/accounts-worker.ts',
    'password-worker': 'src/workers/password-worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  metafile: true,
});

// Old files go afterwards, since a first `npx wordquizzle` rebuilds while other terminals run from here.
for (const file of readdirSync('dist')) {
  if (!metafile.outputs[`dist/${file}`]) rmSync(`dist/${file}`, { recursive: true });
}
