import { type OnProgress, partOf } from '../../base/progress.js';
import type { PastReview } from '../../protocol/requests/transfer.js';
import { unreadable } from '../lists/table.js';
import { type Tables, withTables } from './database.js';
import { type NoteType, readCatalogue } from './note-types.js';
import type { Source } from './source.js';
import { unpackCollection } from './unpack.js';

export interface AnkiCard {
  /** Subdecks follow their parent after `::`. */
  deck: string;
  template: number;
  isSuspended: boolean;
  /** The oldest first. */
  reviews: PastReview[];
}

export interface Note {
  type: NoteType;
  kind: 'plain' | 'cloze' | 'occlusion';
  /** HTML, without its pictures and sounds. */
  fields: string[];
  tags: string;
  pictures: number;
  sounds: number;
  cards: AnkiCard[];
}

const PICTURE = /<img\b[^<>]*>/gi;
const SOUND = /\[sound:[^[\]]*\]|<(?:audio|video)\b[^<>]*>/gi;
const NEW_CARD = 0;
const SUSPENDED_QUEUE = -1;
/** Anki puts a card whose deck is gone into the deck of this name. */
const DEFAULT_DECK = 'Default';

/** Reads an `.apkg` or `.colpkg` of any of Anki's three formats. It needs nothing from Node, so the page uses it too. */
export async function readPackage(source: Source, onProgress: OnProgress = () => {}): Promise<Note[]> {
  const bytes = await unpackCollection(source, partOf(onProgress, 0, 0.3));
  return withTables(bytes, (tables) => readNotes(tables, partOf(onProgress, 0.3, 1)));
}

async function readNotes(tables: Tables, onProgress: OnProgress): Promise<Note[]> {
  const { types, decks } = await readCatalogue(tables);
  const notes = new Map<number, Note>();
  await tables.scan(
    'notes',
    { id: 'integer', mid: 'integer', tags: 'text', flds: 'text' },
    ({ id, mid, tags, flds }) => {
      const type = types.get(mid);
      if (!type) throw unreadable('anki-bad-note-types');
      notes.set(id, noteOf(type, flds, tags));
    },
    partOf(onProgress, 0, 0.3),
  );

  const cards = new Map<number, AnkiCard & { isNew: boolean }>();
  await tables.scan(
    'cards',
    {
      id: 'integer',
      nid: 'integer',
      did: 'integer',
      odid: 'integer',
      ord: 'integer',
      type: 'integer',
      queue: 'integer',
    },
    ({ id, nid, did, odid, ord, type, queue }) => {
      // A card in a filtered deck has its home in `odid`.
      const deck = decks.get(odid || did) ?? DEFAULT_DECK;
      const card = {
        deck,
        template: ord,
        isSuspended: queue === SUSPENDED_QUEUE,
        isNew: type === NEW_CARD,
        reviews: [],
      };
      cards.set(id, card);
      notes.get(nid)?.cards.push(card);
    },
    partOf(onProgress, 0.3, 0.5),
  );

  await tables.scan(
    'revlog',
    { id: 'integer', cid: 'integer', ease: 'integer' },
    ({ id, cid, ease }) => {
      const card = cards.get(cid);
      if (ease === 1 || ease === 2 || ease === 3 || ease === 4) card?.reviews.push([id, ease]);
      // An entry without a button is a change by hand. If the card is new after it, its owner chose to start again.
      else if (card?.isNew) card.reviews = [];
    },
    partOf(onProgress, 0.5, 1),
  );
  for (const { cards } of notes.values()) {
    // Anki's own check would make the missing card too.
    if (cards.length === 0) cards.push({ deck: DEFAULT_DECK, template: 0, isSuspended: false, reviews: [] });
  }
  return [...notes.values()];
}

function noteOf(type: NoteType, joined: string, tags: string): Note {
  let pictures = 0;
  let sounds = 0;
  const text = joined
    .replace(PICTURE, () => {
      pictures++;
      return '';
    })
    .replace(SOUND, () => {
      sounds++;
      return '';
    });
  const isOcclusion = text.includes('::image-occlusion:') || /^image occlusion/i.test(type.name);
  const isCloze = type.isCloze || /\{\{c\d+::/.test(text.split('\x1f', 1).join());
  const kind = isOcclusion ? 'occlusion' : isCloze ? 'cloze' : 'plain';
  return { type, kind, fields: text.split('\x1f', type.fields.length), tags, pictures, sounds, cards: [] };
}
