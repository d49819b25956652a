import { flatMap } from '../base/arrays.js';
import { countWhile } from '../base/search.js';
import type { Table } from './records.js';

/** A change rewrites one page of each level, so small pages keep writes small. */
const PAGE_ITEMS = 32;
/** Every change rewrites the root. */
const ROOT_ITEMS = 14;

type Entry = [score: number, member: string];
type Branch = [lowestScore: number, page: number, entries: number];
type Item = Entry | Branch;

/** `lastPage`, the highest page number given out, is kept in the root. */
export type IndexPage = { items: Item[]; lastPage?: number };

/**
 * Members in the order of their scores, and those with equal scores in the order in which they were added. It is a
 * tree whose pages are ordinary records, so it works on both stores, and is undone and backed up with them. Unlike in
 * a B+ tree, a page may hold both entries and branches: the highest entries stay in the root, so adding one more,
 * as a history does after every match, writes one small record.
 */
export class OrderedIndex {
  readonly #pages: Table<IndexPage>;
  readonly #name: string;

  /** A table can hold many indexes, such as one for each user. */
  constructor(pages: Table<IndexPage>, name: string) {
    this.#pages = pages;
    this.#name = name;
  }

  get size(): number {
    return sizeOf(this.#root.items);
  }

  add(score: number, member: string): void {
    let { items: top, lastPage = 0 } = this.#root;
    const saved = (items: Item[], page: number): Branch[] =>
      items.length > PAGE_ITEMS
        ? [
            this.#save(page, items.slice(0, PAGE_ITEMS / 2)),
            this.#save(++lastPage, items.slice(PAGE_ITEMS / 2)),
          ]
        : [this.#save(page, items)];
    const inserted = (items: Item[]): Item[] => {
      const after = countWhile(items.length, (at) => (items[at] as Item)[0] <= score);
      const at = Math.max(0, after - 1);
      const item = items[at];
      if (!item || isEntry(item)) return items.toSpliced(after, 0, [score, member]);
      return items.toSpliced(at, 1, ...saved(inserted(this.#load(item)), item[1]));
    };
    top = score >= this.#highestScoreIn(top) ? [...top, [score, member]] : inserted(top);
    const first = top.length > ROOT_ITEMS ? firstToPack(top) : -1;
    if (first >= 0)
      top = [...top.slice(0, first), ...saved(top.slice(first, -1), ++lastPage), ...top.slice(-1)];
    this.#pages.set(this.#name, { items: top, lastPage });
  }

  /** `score` is the one that the member was added with. Pages are not merged, but empty ones go. */
  remove(score: number, member: string): void {
    const without = (items: Item[]): Item[] | undefined => {
      for (const [at, item] of items.entries()) {
        if (item[0] > score || (items[at + 1]?.[0] ?? score) < score) continue;
        if (item[1] === member) return items.toSpliced(at, 1);
        const rest = isEntry(item) ? undefined : without(this.#load(item));
        if (!rest || isEntry(item)) continue;
        if (rest.length > 0) return items.with(at, this.#save(item[1], rest));
        this.#pages.set(this.#keyOf(item[1]), undefined);
        return items.toSpliced(at, 1);
      }
      return undefined;
    };
    const root = this.#root;
    const items = without(root.items);
    if (items) this.#pages.set(this.#name, items.length > 0 ? { ...root, items } : undefined);
  }

  /** The members with the highest scores, the highest first, after skipping `offset` of them. */
  highest(limit = Number.POSITIVE_INFINITY, offset = 0): string[] {
    let items = this.#root.items.toReversed();
    let skip = offset;
    for (;;) {
      let first = 0;
      while (first < items.length && entriesIn(items[first] as Item) <= skip)
        skip -= entriesIn(items[first++] as Item);
      let end = first;
      for (let wanted = skip + limit; end < items.length && wanted > 0; )
        wanted -= entriesIn(items[end++] as Item);
      items = items.slice(first, end);
      if (items.every(isEntry)) return items.map(([, member]) => member);
      items = flatMap(this.#opened(items), (page) => page.toReversed());
    }
  }

  clear(): void {
    let { items } = this.#root;
    if (items.length > 0) this.#pages.set(this.#name, undefined);
    while (!items.every(isEntry)) {
      const branches = items.filter(isBranch);
      items = this.#loadAll(branches).flat();
      for (const [, page] of branches) this.#pages.set(this.#keyOf(page), undefined);
    }
  }

  get #root(): IndexPage {
    return this.#pages.get(this.#name) ?? { items: [] };
  }

  #keyOf(page: number): string {
    return `${this.#name}:${page}`;
  }

  #highestScoreIn(items: Item[]): number {
    const last = items.at(-1);
    if (!last) return Number.NEGATIVE_INFINITY;
    return isEntry(last) ? last[0] : this.#highestScoreIn(this.#load(last));
  }

  /** Each branch's page, and each entry as a page of its own. */
  #opened(items: Item[]): Item[][] {
    const pages = this.#loadAll(items.filter(isBranch)).values();
    return items.map((item) => (isEntry(item) ? [item] : (pages.next().value as Item[])));
  }

  #load(branch: Branch): Item[] {
    return this.#loadAll([branch])[0] as Item[];
  }

  #loadAll(branches: Branch[]): Item[][] {
    return this.#pages
      .getAll(branches.map(([, page]) => this.#keyOf(page)))
      .map((page) => (page as IndexPage).items);
  }

  #save(page: number, items: Item[]): Branch {
    this.#pages.set(this.#keyOf(page), { items });
    return [(items[0] as Item)[0], page, sizeOf(items)];
  }
}

function isEntry(item: Item): item is Entry {
  return item.length === 2;
}

function isBranch(item: Item): item is Branch {
  return !isEntry(item);
}

/**
 * The place of the first item that is no larger than those between it and the last one together, or -1. Moving only
 * these into a page at least doubles the size around each of them, which keeps the tree's depth logarithmic.
 */
function firstToPack(items: Item[]): number {
  return items.findIndex((item, at) => entriesIn(item) <= sizeOf(items.slice(at + 1, -1)));
}

function sizeOf(items: Item[]): number {
  return items.reduce((size, item) => size + entriesIn(item), 0);
}

function entriesIn(item: Item): number {
  return isEntry(item) ? 1 : item[2];
}
