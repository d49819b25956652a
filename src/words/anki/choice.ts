import { excerpt, fold, printable } from '../../base/text.js';
import { type Message, message } from '../../i18n/messages.js';
import { unreadable } from '../lists/table.js';
import type { Note } from './collection.js';

/** Which of a package's notes to take. */
export interface PackageChoice {
  /** Each brings its subdecks. Without any, the top-level deck with the most notes is taken. */
  ankiDecks?: string[];
  /** Without any, all are taken. */
  noteTypes?: string[];
}

/** A deck or a note type, with the number of its notes that hold a pair. */
export interface Part {
  name: string;
  notes: number;
  isChosen: boolean;
}

/** What the chosen decks hold that is not imported. */
type LeftOut = Record<'cloze' | 'occlusion' | 'pictures' | 'sounds', number>;

export interface Selection {
  notes: Note[];
  /** In the order of their names, so each before its subdecks, which it counts. */
  decks: Part[];
  /** Those of the chosen decks, the commonest first. */
  noteTypes: Part[];
  leftOut: LeftOut;
  remarks: Message[];
}

const SEPARATOR = '::';
const MAX_DEPTH = 20;
const NAMED_PARTS = 10;

export function select(all: Note[], { ankiDecks = [], noteTypes: typeNames = [] }: PackageChoice): Selection {
  if (all.length === 0) throw unreadable('anki-no-notes');
  const isPlain = ({ kind }: Note) => kind === 'plain';
  const plain = all.filter(isPlain);
  if (plain.length === 0) throw unreadable('anki-only-cloze', { count: all.length });

  const deckSizes = countBy(plain, decksOf);
  const tops = largestFirst(deckSizes).filter(([name]) => !name.includes(SEPARATOR));
  // A choice of note types alone may lie in any deck.
  const byDefault = (typeNames.length > 0 ? tops : tops.slice(0, 1)).map(([name]) => name);
  const chosenDecks = new Set(
    ankiDecks.length > 0 ? named(ankiDecks, deckSizes, 'anki-unknown-deck') : byDefault,
  );
  const isInDecks = (note: Note) => decksOf(note).some((deck) => chosenDecks.has(deck));
  const inDecks = plain.filter(isInDecks);

  const typeSizes = countBy(inDecks, ({ type }) => [type.name]);
  const chosenTypes = new Set(
    typeNames.length > 0 ? named(typeNames, typeSizes, 'anki-unknown-note-type') : typeSizes.keys(),
  );
  const notes = inDecks.filter(({ type }) => chosenTypes.has(type.name));

  const partsOf = (sizes: [string, number][], chosen: Set<string>) =>
    sizes.map(([name, notes]) => ({ name, notes, isChosen: chosen.has(name) }));
  const decks = partsOf(
    [...deckSizes].sort(([a], [b]) => a.localeCompare(b)),
    chosenDecks,
  );
  const noteTypes = partsOf(largestFirst(typeSizes), chosenTypes);
  // No choice could bring in a deck of nothing but cloze notes, so those are counted whatever it is.
  const isUnreachable = (note: Note) => !deckSizes.has(decksOf(note)[0] as string);
  const leftOut = leftOutOf([
    ...notes,
    ...all.filter((note) => !isPlain(note) && (isInDecks(note) || isUnreachable(note))),
  ]);

  const remarks = remarksOn(leftOut);
  const otherDecks = countBy(
    plain.filter((note) => !isInDecks(note)),
    ({ cards }) => [cards[0]?.deck ?? ''],
  );
  if (otherDecks.size > 0)
    remarks.push(
      message('anki.other-decks', { count: plain.length - inDecks.length, names: listed(otherDecks) }),
    );
  const otherTypes = new Map([...typeSizes].filter(([name]) => !chosenTypes.has(name)));
  if (otherTypes.size > 0)
    remarks.push(
      message('anki.other-note-types', { count: inDecks.length - notes.length, names: listed(otherTypes) }),
    );
  return { notes, decks, noteTypes, leftOut, remarks };
}

/** The decks of a note's cards, each after its parents. */
function decksOf({ cards }: Note): string[] {
  const decks = new Set<string>();
  for (const { deck } of cards) {
    if (decks.has(deck)) continue;
    const steps = deck.split(SEPARATOR, MAX_DEPTH);
    for (const depth of steps.keys()) decks.add(steps.slice(0, depth + 1).join(SEPARATOR));
  }
  return [...decks];
}

function countBy(notes: Note[], namesOf: (note: Note) => string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const note of notes) for (const name of namesOf(note)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

function largestFirst(sizes: Map<string, number>): [string, number][] {
  return [...sizes].sort(([, a], [, b]) => b - a);
}

/** A name may be in any case, and a subdeck's may leave out its parents. */
function named(
  wanted: string[],
  sizes: Map<string, number>,
  reason: 'anki-unknown-deck' | 'anki-unknown-note-type',
): string[] {
  const names = [...sizes.keys()];
  return wanted.map((typed) => {
    const key = fold(typed);
    const name = sizes.has(typed)
      ? typed
      : (names.find((each) => fold(each) === key) ??
        names.find((each) => fold(each).endsWith(SEPARATOR + key)));
    if (name === undefined) throw unreadable(reason, { name: excerpt(typed), names: listed(sizes) });
    return name;
  });
}

function listed(sizes: Map<string, number>): string {
  const shown = largestFirst(sizes).slice(0, NAMED_PARTS);
  const names = shown.map(([name, count]) => `"${printable(name.slice(0, 100))}" (${count})`);
  return [...names, ...(sizes.size > shown.length ? ['…'] : [])].join(', ');
}

function leftOutOf(notes: Note[]): LeftOut {
  const leftOut = { cloze: 0, occlusion: 0, pictures: 0, sounds: 0 };
  for (const { kind, pictures, sounds } of notes) {
    if (kind !== 'plain') leftOut[kind]++;
    leftOut.pictures += pictures;
    leftOut.sounds += sounds;
  }
  return leftOut;
}

function remarksOn({ cloze, occlusion, pictures, sounds }: LeftOut): Message[] {
  return [
    message('anki.cloze', { count: cloze }),
    message('anki.occlusion', { count: occlusion }),
    message('anki.pictures', { count: pictures }),
    message('anki.sounds', { count: sounds }),
  ].filter(({ params }) => params?.count);
}

/** What to call the deck. The file's name will not do for one of its decks, or if it is only a backup's date. */
export function suggestedName(
  fileName: string,
  { decks }: Pick<Selection, 'decks'>,
  { ankiDecks }: PackageChoice,
): string {
  const file = fileName.replace(/\.\w+(?:\.zip)?$/, '');
  const isFileNamed = !ankiDecks?.length && !/^(?:collection|backup)-\d{4}/.test(file);
  const name = decks.find(({ isChosen }) => isChosen)?.name;
  if (isFileNamed || !name) return file;
  return (
    name
      .replace(/[^\p{L}\p{M}\p{N}_.()'-]+/gu, ' ')
      .replace(/^[^\p{L}\p{N}]+/u, '')
      .slice(0, 60)
      .trim() || file
  );
}
