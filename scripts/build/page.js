import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build } from 'esbuild';
import { writeCatalogues } from './catalogues.js';
import { inOneChunk, preloadTags } from './first-download.js';
import { withLicences } from './licences.js';

const PAGE_SCRIPT = 'src/web/main.tsx';

/** Bundles the page into `dist/web`. Returns the paths of its files. */
export async function writePage() {
  const catalogues = await writeCatalogues();
  const { metafile } = await build({
    entryPoints: { main: PAGE_SCRIPT, style: 'src/web/style/index.css', icon: 'src/web/icon.svg' },
    outdir: 'dist/web',
    entryNames: '[name]-[hash]',
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    format: 'esm',
    target: ['chrome100', 'firefox100', 'safari15'],
    loader: { '.woff2': 'file', '.svg': 'copy' },
    define: { CATALOGUES: JSON.stringify(catalogues), BUILT_IN_DECKS: JSON.stringify(builtInDecks()) },
    plugins: [
      inOneChunk(PAGE_SCRIPT),
      {
        name: 'fetched catalogue',
        setup: ({ onResolve }) =>
          onResolve({ filter: /\/en(?:\/errors)?\.js$/ }, () => ({ path: resolve('src/web/catalogue.ts') })),
      },
    ],
    alias: {
      '@formatjs/icu-messageformat-parser': '@formatjs/icu-messageformat-parser/no-parser.js',
      'csv-parse/sync': 'csv-parse/browser/esm/sync',
    },
    // sql.js asks for Node's modules only when it runs in Node.
    external: ['node:*'],
  });
  writeHtml(metafile);
  const fetched = Object.values(catalogues).map((address) => `dist/web${address}`);
  const copied = readdirSync('src/web/home-screen').map((file) => {
    copyFileSync(`src/web/home-screen/${file}`, `dist/web/${file}`);
    return `dist/web/${file}`;
  });
  return ['dist/web/index.html', ...copied, ...fetched, ...withLicences('dist/web', [{ metafile }])];
}

/** Each `FROM-TO.tsv` gives a deck in both directions. */
function builtInDecks() {
  return readdirSync('data/decks').flatMap((file) => {
    const [, from, to] = /^([a-z]+)-([a-z]+)\.tsv$/.exec(file) ?? [];
    return from ? [`${from}-${to}`, `${to}-${from}`] : [];
  });
}

/** Writes index.html with each source's path replaced by the address of its bundle. */
function writeHtml(metafile) {
  const outputs = Object.entries(metafile.outputs);
  const html = readFileSync('src/web/index.html', 'utf8').replace(/"\.\/([\w./]+)"/g, (_, source) => {
    const [file] = outputs.find(
      ([, { entryPoint, inputs }]) => (entryPoint ?? Object.keys(inputs).join()) === `src/web/${source}`,
    );
    return `"/${basename(file)}"`;
  });
  writeFileSync('dist/web/index.html', html.replace('</head>', `${preloadTags(metafile, PAGE_SCRIPT)}$&`));
}
