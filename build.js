import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const shared = { bundle: true, platform: 'node', target: 'node20.19', metafile: true };

// The output is flat: the server finds its workers beside itself, and the decks one folder up.
const library = build({
  ...shared,
  entryPoints: {
    index: 'src/index.ts',
    server: 'src/server/server.ts',
    'store-worker': 'src/workers/store-worker.ts',
    'lexicon-worker': 'src/workers/lexicon-worker.ts',
    'password-worker': 'src/workers/password-worker.ts',
  },
  outdir: 'dist',
  format: 'esm',
  splitting: true,
  packages: 'external',
});

// As one CommonJS file, a one-shot command takes about a quarter less time than as modules.
const INLINED = ['valibot', 'env-paths', 'is-safe-filename'];
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const licences = INLINED.map((name) => {
  const file = readdirSync(`node_modules/${name}`).find((each) => /^licen[cs]e/i.test(each));
  return `/*! ${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}*/`;
});
const executable = build({
  ...shared,
  entryPoints: ['cli/main.ts'],
  outfile: 'dist/wordquizzle.cjs',
  format: 'cjs',
  external: ['wordquizzle/server', ...Object.keys(dependencies).filter((name) => !INLINED.includes(name))],
  footer: { js: licences.join('\n') },
});

// Old files go afterwards, since a first `npx wordquizzle` rebuilds while other terminals run from here.
const written = (await Promise.all([library, executable])).flatMap(({ metafile }) =>
  Object.keys(metafile.outputs),
);
for (const file of readdirSync('dist')) {
  if (!written.includes(`dist/${file}`)) rmSync(`dist/${file}`, { recursive: true });
}
