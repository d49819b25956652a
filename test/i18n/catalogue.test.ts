import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { IntlMessageFormat } from 'intl-messageformat';
import { describe, expect, test } from 'vitest';
import { parseAst } from 'vitest/node';
import { modeSummaries } from '../../src/games/modes.js';
import { en } from '../../src/i18n/en.js';
import { QuizzleError } from '../../src/protocol/errors.js';
import { catalogue } from '../../src/web/catalogue.js';
import { errorText } from '../../src/web/text.js';
import { ROOT } from '../support/basics.js';

/** The functions and errors that take a message's id, and where it stands among their arguments. */
const TAKES_ID = { t: 0, rich: 0, message: 0, explanation: 0, unreadable: 0, QuizzleError: 1 };
/** The attributes and functions whose text a user reads or hears. */
const SHOWN_ATTRIBUTE =
  /^(?:aria-(?:label|valuetext|description)|alt|title|placeholder|action|hint|remark|anyDeck|\w*[lL]abel)$/;
const SHOWN_CALLS = ['confirm', 'alert', 'showToast', 'Error'];

const parse = (source, path = 'x.tsx') => [
  ...descendants(parseAst(source, { lang: path.endsWith('x') ? 'tsx' : 'ts' })),
];
const files = ['src', 'cli']
  .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(folder, file)))
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path, nodes: parse(readFileSync(join(ROOT, path), 'utf8'), path) }));
const isCatalogue = ({ path }) => path.startsWith(join('src', 'i18n', 'en'));
const code = files.filter((file) => !isCatalogue(file));

function* descendants(node) {
  if (node.type) yield node;
  for (const child of Object.values(node)) if (child && typeof child === 'object') yield* descendants(child);
}

/** The literal texts that an expression can come to. */
function literalsOf(node) {
  if (node?.type === 'Literal' || node?.type === 'JSXText')
    return typeof node.value === 'string' ? [node.value] : [];
  if (node?.type === 'TemplateLiteral')
    return [...node.quasis.map(({ value }) => value.cooked), ...node.expressions.flatMap(literalsOf)];
  if (node?.type === 'JSXExpressionContainer') return literalsOf(node.expression);
  if (node?.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(literalsOf);
  if (node?.type === 'LogicalExpression' || node?.operator === '+')
    return [node.left, node.right].flatMap(literalsOf);
  return [];
}

function shownLiterals(nodes) {
  const shown = nodes.flatMap((node) => {
    if (node.type === 'JSXAttribute') return SHOWN_ATTRIBUTE.test(node.name.name) ? node.value : [];
    return SHOWN_CALLS.includes(node.callee?.name) ? node.arguments[0] : (node.children ?? []);
  });
  return shown.flatMap(literalsOf).filter((text) => /\p{L}/u.test(text));
}

/** Each call that names a message. It has `params` if they are all written out there. */
function usesIn(nodes) {
  return nodes.flatMap(({ callee, arguments: given }) => {
    if (!Object.hasOwn(TAKES_ID, callee?.name)) return [];
    const [id, ...rest] = given.slice(TAKES_ID[callee.name]);
    const keys = rest.flatMap(({ properties = [{}] }) => properties.map(({ key }) => key?.name));
    const params = keys.includes(undefined) ? undefined : keys;
    return literalsOf(id).map((literal) => ({ id: literal, params }));
  });
}

function placeholdersOf(id) {
  const elements = descendants(new IntlMessageFormat(en[id], 'en', undefined, { ignoreTag: true }).getAst());
  // Plain text has type 0 and is passed over, and `#` has no value.
  return [...elements].flatMap(({ value }) => (typeof value === 'string' ? value : []));
}

describe('the catalogue', () => {
  const uses = code.flatMap(({ path, nodes }) => usesIn(nodes).map((use) => ({ path, ...use })));

  test('is valid ICU MessageFormat', () => {
    for (const id of Object.keys(en)) expect(() => placeholdersOf(id), id).not.toThrow();
  });

  test('defines each id once', () => {
    const ids = files
      .filter(isCatalogue)
      .flatMap(({ nodes }) => nodes.filter(({ type }) => type === 'Property'))
      .map(({ key }) => key.value ?? key.name);
    expect(ids.sort()).toEqual(Object.keys(en).sort());
  });

  test('has every message that the code names', () => {
    expect(uses.length).toBeGreaterThan(300);
    expect(uses.filter(({ id }) => !(id in en))).toEqual([]);
  });

  test('is given a value for each placeholder', () => {
    const lacking = uses.filter(
      ({ id, params }) => params && id in en && placeholdersOf(id).some((name) => !params.includes(name)),
    );
    expect(lacking).toEqual([]);
  });

  test('has no message that the code does not name', () => {
    const literals = new Set(code.flatMap(({ nodes }) => nodes.map(({ value }) => value)));
    expect(Object.keys(en).filter((id) => !literals.has(id))).toEqual([]);
  });

  test('has a title and a summary for every mode', () => {
    expect(modeSummaries().filter(({ mode, title, summary }) => title === mode || !summary)).toEqual([]);
  });
});

describe('the page', () => {
  test('has no text of its own', () => {
    const page = code.filter(({ path }) => path.startsWith(join('src', 'web')));
    expect(page.flatMap(({ path, nodes }) => shownLiterals(nodes).map((text) => `${path}: ${text}`))).toEqual(
      [],
    );
  });

  test.each([
    '<p>Hello</p>',
    "<p>{isNew ? t('a') : 'Hello'}</p>",
    '<p>{name && `Hello`}</p>',
    '<input aria-label="Hello" class="wide" />',
    "confirm('Hello')",
  ])('would be caught at %s', (source) => {
    expect(shownLiterals(parse(source))).toEqual(['Hello']);
  });

  test('words an error from its reason, and shows its message only if the reason is unknown', () => {
    Object.assign(catalogue, en);
    const params = { line: 3, fault: { id: 'row-heading', params: { text: 'Unit 1' } } };
    expect(errorText(new QuizzleError('invalid-request', 'list-all-skipped', params, 'As sent.'))).toBe(
      'It holds no words. Line 3: "Unit 1" looks like a heading.',
    );
    expect(errorText(new QuizzleError('refused', 'from-a-newer-server', {}, 'As sent.'))).toBe('As sent.');
  });
});
