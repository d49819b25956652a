import { hash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { IntlMessageFormat } from 'intl-messageformat';

const TRANSLATIONS = 'src/i18n/translations';

/** Writes each language's messages as JSON for the page to fetch. Returns their addresses by language. */
export async function writeCatalogues() {
  const [{ text }] = (
    await build({ entryPoints: ['src/i18n/en.ts'], bundle: true, format: 'esm', write: false })
  ).outputFiles;
  const { en } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  const write = ([language, messages]) => {
    // Messages are parsed here, which spares the page's first script the parser.
    const parse = (text) => new IntlMessageFormat(text, language, undefined, { ignoreTag: true }).getAst();
    const entries = Object.entries(messages).map(([id, text]) => [
      id,
      /[{']/.test(text) ? parse(text) : text,
    ]);
    const json = JSON.stringify(Object.fromEntries(entries));
    const address = `/${language}-${hash('sha256', json).slice(0, 8).toUpperCase()}.json`;
    writeFileSync(`dist/web${address}`, json);
    return [language, address];
  };
  const translations = readdirSync(TRANSLATIONS).map((file) => [
    basename(file, '.json'),
    JSON.parse(readFileSync(`${TRANSLATIONS}/${file}`, 'utf8')),
  ]);
  return Object.fromEntries([['en', en], ...translations].map(write));
}
