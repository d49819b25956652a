import { build } from 'esbuild';
import { forNode } from './for-node.js';
import { withLicences } from './licences.js';

/** The inlined CommonJS packages need it for Node's own modules. A browser, which may load games.js, has no `process`. */
const REQUIRE =
  "const require = globalThis.process?.getBuiltinModule?.('node:module').createRequire(import.meta.url);";
const WORKERS = ['store', 'redis', 'game', 'password', 'backup'];

/** Bundles the library, the workers and the executable. Returns the paths of their files. */
export async function writePrograms() {
  // The output is flat: the server finds its workers and the page beside itself, and the decks one folder up.
  const asModules = (entryPoints) =>
    build({
      ...forNode,
      entryPoints,
      outdir: 'dist',
      format: 'esm',
      splitting: true,
      banner: { js: REQUIRE },
    });
  const library = asModules({
    index: 'src/index.ts',
    server: 'src/server.ts',
    games: 'src/client/mirror.ts',
  });
  // Threads share no modules, so each worker is built apart, into few files that hold only what it uses.
  const workers = WORKERS.map((name) => asModules([`src/workers/${name}-worker.ts`]));

  const ankiLibraries = build({
    ...forNode,
    entryPoints: ['src/words/anki/anki-libraries.ts'],
    outdir: 'dist',
    format: 'esm',
    minify: true,
    banner: { js: REQUIRE },
    // sql.js looks for its folder, though this build of it loads no file.
    define: { __dirname: '""' },
  });

  // As one CommonJS file, a one-shot command takes about a quarter less time than as modules.
  const executable = build({
    ...forNode,
    entryPoints: ['cli/main.ts'],
    outfile: 'dist/wordquizzle.cjs',
    format: 'cjs',
  });

  return withLicences('dist', await Promise.all([library, executable, ankiLibraries, ...workers]));
}
