import { readFileSync } from 'node:fs';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
/**
 * Every start would otherwise find and load these file by file, once in each thread. The libraries among the
 * `devDependencies` are bundled too, and so need not be installed with the package.
 */
const INLINED = ['valibot', 'lowdb', 'commander', 'ws'];

/** The executable is one file, which every command parses, and these libraries would double it. */
const ankiLibrariesApart = {
  name: 'Anki libraries apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/anki-libraries\.js$/ }, ({ path }) => ({ path, external: true })),
};

/** The options of every bundle that runs in Node. */
export const forNode = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  metafile: true,
  mainFields: ['module', 'main'],
  plugins: [ankiLibrariesApart],
  external: ['wordquizzle/server', ...Object.keys(dependencies).filter((name) => !INLINED.includes(name))],
};
