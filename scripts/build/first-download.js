import { basename, dirname, resolve } from 'node:path';

// Keeps the page's first download to few requests, which all start at once.

/**
 * esbuild makes a chunk for each set of entry points that share code, which cuts the first screen into dozens. A browser
 * fetches six at a time. With this plugin, each script that is loaded later imports `main` too, which has run by then. All
 * that `main` needs is then shared by the same set, and is one chunk.
 */
export const inOneChunk = (main) => ({
  name: 'first screen in one chunk',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' ? { path: resolve(resolveDir, path), namespace: 'later' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'later' }, ({ path }) => ({
      contents: `import ${JSON.stringify(resolve(main))}; export * from ${JSON.stringify(path)};`,
      resolveDir: dirname(path),
    }));
  },
});

/** Tags for the chunks that `main` imports, which a browser would otherwise ask for only once it has read `main`. */
export function preloadTags({ outputs }, main) {
  return Object.values(outputs)
    .find(({ entryPoint }) => entryPoint === main)
    .imports.filter(({ kind }) => kind === 'import-statement')
    .map(({ path }) => `<link rel="modulepreload" href="/${basename(path)}">`)
    .join('');
}
