import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

const forNode = { bundle: true, platform: 'node', target: 'node20.19', metafile: true };

// The output is flat: the server finds its workers and the page beside itself, and the decks one folder up.
const library = build({
  ...forNode,
  entryPoints: {
    index: 'src/index.ts',
    server: 'src/server.ts',
    games: 'src/client/mirror.ts',
    'store-worker': 'src/workers/store-worker.ts',
    'redis-worker': 'src/workers/redis-worker.ts',
    'game-worker': 'src/workers/game-worker.ts',
    'lexicon-worker': 'src/workers/lexicon-worker.ts',
    'password-worker': 'src/workers/password-worker.ts',
  },
  outdir: 'dist',
  format: 'esm',
  splitting: true,
  packages: 'external',
});

// As one CommonJS file, a one-shot command takes about a quarter less time than as modules.
const INLINED = ['valibot', 'intl-messageformat', 'entities', 'env-paths', 'is-safe-filename', 'uqr'];
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const executable = build({
  ...forNode,
  entryPoints: ['cli/main.ts'],
  outfile: 'dist/wordquizzle.cjs',
  format: 'cjs',
  external: ['wordquizzle/server', ...Object.keys(dependencies).filter((name) => !INLINED.includes(name))],
  footer: { js: INLINED.map((name) => `/*! ${licenceOf(name)}*/`).join('\n') },
});

const page = build({
  entryPoints: { main: 'src/web/main.tsx', style: 'src/web/style/index.css', icon: 'src/web/icon.svg' },
  outdir: 'dist/web',
  entryNames: '[name]-[hash]',
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: 'esm',
  target: ['chrome110', 'firefox119', 'safari16.4'],
  loader: { '.woff2': 'file', '.svg': 'copy' },
  alias: { 'csv-parse/sync': 'csv-parse/browser/esm/sync' },
}).then(({ metafile }) => {
  const outputs = Object.entries(metafile.outputs);
  const html = readFileSync('src/web/index.html', 'utf8').replace(/"\.\/([\w./]+)"/g, (_, source) => {
    const [file] = outputs.find(
      ([, { entryPoint, inputs }]) => (entryPoint ?? Object.keys(inputs).join()) === `src/web/${source}`,
    );
    return `"/${basename(file)}"`;
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
  );
  const extras = {
    'dist/web/index.html': html,
    'dist/web/licences.txt': [...new Set(packages)].map(licenceOf).join('\n\n'),
  };
  for (const [path, text] of Object.entries(extras)) writeFileSync(path, text);
  return { metafile: { outputs: { ...metafile.outputs, ...extras } } };
});

// Old files go afterwards, since a first `npx wordquizzle` rebuilds while other terminals run from here.
const written = (await Promise.all([library, executable, page])).flatMap(({ metafile }) =>
  Object.keys(metafile.outputs),
);
for (const folder of ['dist', 'dist/web']) {
  for (const path of readdirSync(folder).map((file) => `${folder}/${file}`)) {
    if (path !== 'dist/web' && !written.includes(path)) rmSync(path, { recursive: true });
  }
}

function licenceOf(name) {
  const file = readdirSync(`node_modules/${name}`).find((each) => /^licen[cs]e/i.test(each));
  return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;
}
