import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { IntlMessageFormat } from 'intl-messageformat';
import { describe, expect, test } from 'vitest';
import { en } from '../../src/i18n/en.js';
import { ROOT } from '../support/basics.js';

const FOLDER = join(ROOT, 'src/i18n/translations');
const languages = readdirSync(FOLDER).map((file) => basename(file, '.json'));
const [LITERAL, SELECT, PLURAL, POUND] = [0, 5, 6, 7];

/** A message's placeholders, with their styles and the cases of each `select`. A language may count what English only shows. */
function placeholdersOf(message, language) {
  const walk = (elements) =>
    elements.flatMap(({ type, value, style, options = {} }) => {
      if (type === LITERAL || type === POUND) return [];
      const cases = Object.keys(options).filter(
        (name) => type === SELECT || (type === PLURAL && name === '=0'),
      );
      const inner = Object.values(options).flatMap((option) => walk(option.value));
      // A style that does not parse, as with a French space before `::`, is ignored without a word.
      const styles = style ? [`${value} ${JSON.stringify(style)}`] : [];
      return [value, ...styles, ...cases.map((name) => `${value} ${name}`), ...inner];
    });
  const elements = new IntlMessageFormat(message, language, undefined, { ignoreTag: true }).getAst();
  return [...new Set(walk(elements))].sort().join();
}

test('the page speaks German, Spanish, French and Italian', () => {
  expect(languages).toEqual(expect.arrayContaining(['de', 'es', 'fr', 'it']));
});

describe.each(languages)('the catalogue for %s', (language) => {
  const messages = JSON.parse(readFileSync(join(FOLDER, `${language}.json`), 'utf8'));

  test('lacks no message', () => {
    expect(Object.keys(en).filter((id) => !messages[id])).toEqual([]);
  });

  test('has none that is not used', () => {
    expect(Object.keys(messages).filter((id) => !(id in en))).toEqual([]);
  });

  test('has the placeholders and cases that English has', () => {
    const differs = (id) => placeholdersOf(messages[id], language) !== placeholdersOf(en[id], 'en');
    expect(Object.keys(messages).filter((id) => id in en && differs(id))).toEqual([]);
  });
});
