import * as v from 'valibot';
import { unreadable } from '../lists/table.js';
import type { Tables } from './database.js';

/** The fields that each side of a card shows, by their places in the note, in the order of their showing. */
interface Template {
  front: number[];
  back: number[];
}

export interface NoteType {
  name: string;
  fields: string[];
  /** By a card's `ord`. */
  templates: Map<number, Template>;
  /** The fields that only turn a card on or off, such as "Add Reverse". */
  switches: number[];
  isCloze: boolean;
}

const ORD = v.nullish(v.number(), 0);
/** A note type as both schemas hold it. */
const STORED_TYPE = v.object({
  name: v.string(),
  flds: v.array(v.object({ ord: ORD, name: v.string() })),
  tmpls: v.optional(
    v.array(v.object({ ord: ORD, qfmt: v.optional(v.string(), ''), afmt: v.optional(v.string(), '') })),
    [],
  ),
});
type StoredType = v.InferOutput<typeof STORED_TYPE>;

/** The note types and the decks' names, by their ids. */
export interface Catalogue {
  types: Map<number, NoteType>;
  decks: Map<number, string>;
}

export async function readCatalogue(tables: Tables): Promise<Catalogue> {
  const { types, decks } = await (tables.has('notetypes') ? fromTables(tables) : fromJson(tables));
  return { types: new Map(types.map(([id, type]) => [id, noteTypeOf(type)])), decks: new Map(decks) };
}

type Stored = { types: [number, StoredType][]; decks: [number, string][] };

async function fromTables(tables: Tables): Promise<Stored> {
  const types = new Map<number, StoredType>();
  const decks: Stored['decks'] = [];
  await tables.scan('notetypes', { id: 'integer', name: 'text' }, ({ id, name }) => {
    types.set(id, { name, flds: [], tmpls: [] });
  });
  await tables.scan('fields', { ntid: 'integer', ord: 'integer', name: 'text' }, ({ ntid, ord, name }) => {
    types.get(ntid)?.flds.push({ ord, name });
  });
  await tables.scan(
    'templates',
    { ntid: 'integer', ord: 'integer', config: 'blob' },
    ({ ntid, ord, config }) => {
      const [qfmt = '', afmt = ''] = leadingStrings(config);
      types.get(ntid)?.tmpls.push({ ord, qfmt, afmt });
    },
  );
  await tables.scan('decks', { id: 'integer', name: 'text' }, ({ id, name }) => {
    decks.push([id, name.replaceAll('\x1f', '::')]);
  });
  return { types: [...types], decks };
}

async function fromJson(tables: Tables): Promise<Stored> {
  const stored: Stored = { types: [], decks: [] };
  const byId = <Item>(json: string, item: v.GenericSchema<unknown, Item>): [number, Item][] => {
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), v.record(v.string(), item)), json);
    if (!parsed.success) throw unreadable('anki-bad-note-types');
    return Object.entries(parsed.output).map(([id, each]) => [Number(id), each]);
  };
  await tables.scan('col', { models: 'text', decks: 'text' }, ({ models, decks }) => {
    stored.types = byId(models, STORED_TYPE);
    stored.decks = byId(decks, v.object({ name: v.string() })).map(([id, { name }]) => [id, name]);
  });
  return stored;
}

/** A template's settings are a Protocol Buffers message, which starts with its front (field 1) and its back (field 2). */
function leadingStrings(config: Uint8Array): string[] {
  let at = 0;
  return [0x0a, 0x12].map((tag) => {
    if (config[at] !== tag) return '';
    let length = 0;
    let byte = 0x80;
    for (let weight = 1; byte >= 0x80; weight *= 0x80) {
      byte = config[++at] ?? 0;
      length += (byte & 0x7f) * weight;
    }
    at += 1 + length;
    return new TextDecoder().decode(config.subarray(at - length, at));
  });
}

function noteTypeOf({ name, flds, tmpls }: StoredType): NoteType {
  const byOrd = (a: { ord: number }, b: { ord: number }) => a.ord - b.ord;
  const fields = flds.sort(byOrd).map((field) => field.name);
  const places = new Map(fields.map((field, place) => [field, place]));
  const placesOf = (tags: string[][]) => [
    ...new Set(tags.flatMap((tag) => places.get(tag.at(-1) ?? '') ?? [])),
  ];
  const sides = tmpls.sort(byOrd).map(({ qfmt, afmt }) => ({ front: tagsIn(qfmt), back: tagsIn(afmt) }));
  // `{{type:Back}}` is a box to type the answer in, and `{{hint:Back}}` is hidden until it is asked for.
  const isShown = (tag: string[]) =>
    !tag.slice(0, -1).some((filter) => filter === 'type' || filter === 'hint');
  const tags = sides.flatMap(({ front, back }) => [...front, ...back]);
  const shown = new Set(placesOf(tags));
  const conditions = placesOf(tags.map(([first = '']) => (/^[#^]/.test(first) ? [first.slice(1)] : [])));
  return {
    name,
    fields,
    switches: conditions.filter((place) => !shown.has(place)),
    templates: new Map(
      sides.map(({ front, back }, ord) => [
        ord,
        { front: placesOf(front.filter(isShown)), back: placesOf(back) },
      ]),
    ),
    isCloze: sides.some(({ front }) => front.some((tag) => tag.slice(0, -1).includes('cloze'))),
  };
}

/** Each `{{filter:Field}}` as its filters and then its field. A condition, `{{#Field}}`, keeps its mark and so names none. */
function tagsIn(template: string): string[][] {
  return Array.from(template.matchAll(/\{\{([^{}]+)\}\}/g), ([, tag = '']) =>
    tag.split(':').map((part) => part.trim()),
  );
}
