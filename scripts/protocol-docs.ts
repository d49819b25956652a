import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { EVENTS, REQUESTS, type RequestName, traitsOf } from '../src/protocol/messages.js';

// Writes the tables of docs/protocol.md from the message table: `npm run docs`, from the project's root.

const PAGE = 'docs/protocol.md';
const REQUEST_FOLDER = 'src/protocol/requests';

/** The comment above each entry of a table, by the entry's name. */
function commentsIn(...files: string[]): Map<string, string> {
  const source = files.map((file) => readFileSync(file, 'utf8')).join('\n');
  const entries = source.matchAll(/^ {2}\/\*\*((?:[^*]|\*(?!\/))*)\*\/\s+(\w+): (?:request|event)\b/gm);
  return new Map(
    Array.from(entries, ([, text = '', name = '']) => [name, text.replace(/\s*\n\s*\*?\s*/g, ' ').trim()]),
  );
}

function fieldsOf(name: RequestName): string {
  const fields = Object.entries(REQUESTS[name].schema.entries).map(([field, schema]) => {
    if (schema.type !== 'optional') return field;
    return schema.default === undefined ? `${field}?` : `${field} = ${JSON.stringify(schema.default)}`;
  });
  return fields.length > 0 ? `\`{${fields.join(', ')}}\`` : '';
}

function traitsText(name: RequestName): string {
  const { cost, secret, retry, admin } = traitsOf(name);
  return [admin && 'admin', secret && 'TLS', retry === 'repeat' && 'repeatable', cost && `costs ${cost}`]
    .filter(Boolean)
    .join(', ');
}

function table<Name extends string>(
  headings: string[],
  messages: Record<Name, { type: number }>,
  cells: (name: Name) => (string | undefined)[],
): string {
  const rows = (Object.keys(messages) as Name[]).map((name) => {
    const row = [messages[name].type, `\`${name}\``, ...cells(name)];
    if (row.includes(undefined)) throw new Error(`The message ${name} has no comment above its entry.`);
    return row;
  });
  return [headings, headings.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

/** The page as it should be. */
export function protocolPage(): string {
  const requests = commentsIn(...readdirSync(REQUEST_FOLDER).map((file) => `${REQUEST_FOLDER}/${file}`));
  const events = commentsIn('src/protocol/events.ts');
  const tables: Record<string, string> = {
    requests: table(['Type', 'Name', 'Payload', 'Reply and notes', 'Traits'], REQUESTS, (name) => [
      fieldsOf(name),
      requests.get(name)?.replace(/^Replies /, ''),
      traitsText(name),
    ]),
    events: table(['Type', 'Name', 'Payload, and when it is sent'], EVENTS, (name) => [events.get(name)]),
  };
  return readFileSync(PAGE, 'utf8').replace(
    /(<!-- (\w+): written by npm run docs -->\n\n)(?:\|.*\n)*/g,
    (_, marker, name) => `${marker}${tables[name]}\n`,
  );
}

if (process.argv.includes('--write')) writeFileSync(PAGE, protocolPage());
