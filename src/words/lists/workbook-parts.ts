/// <reference path="./saxen.d.ts" />
import { decodeXML } from 'entities/decode';
import { Parser } from 'saxen';
import { tooLarge } from './table.js';
import { type ZipEntry, zipEntries } from './zip.js';

const MAX_UNPACKED_BYTES = 100_000_000;
/** Excel's longest cell, of 32,767 characters, fits even if each of them is escaped. */
export const MAX_CELL_BYTES = 400_000;
/** A cell is up to three. Tiny elements take far longer to read than their bytes suggest. */
const MAX_ELEMENTS = 5_000_000;
const MAX_DEPTH = 100;
const STEP_BYTES = 16_384;
/** Data that unpacks to nothing takes time too, and counts as this much. */
const EMPTY_PIECE_BYTES = 2048;

export type Attributes = Record<string, string | undefined>;

/** Names come without their namespace. */
export interface Visitor {
  open?(name: string, attributes: () => Attributes, parent: string | undefined): void;
  /** `text` is what stood since the last tag. */
  close?(name: string, text: string, parent: string | undefined): void;
  isDone?(): boolean;
}

/** The XML files in a workbook. Each is read as a stream, and all count towards one limit. */
export class WorkbookParts {
  readonly #entries: Map<string, ZipEntry>;
  #unpacked = 0;
  #elements = 0;

  constructor(bytes: Uint8Array) {
    this.#entries = zipEntries(bytes);
  }

  has(path: string): boolean {
    return this.#entries.has(path.toLowerCase());
  }

  visit(path: string, visitor: Visitor): void {
    const entry = this.#entries.get(path.toLowerCase());
    if (!entry) throw new Error(`no ${path}`);
    if (!visitor.isDone && entry.size > MAX_UNPACKED_BYTES) throw unpacksTooFar();
    const parents: string[] = [];
    let text = '';
    let sinceTag = 0;
    const parser = new Parser()
      .on('openTag', (tag, attributes) => {
        if (++this.#elements > MAX_ELEMENTS) throw tooLarge('workbook-too-many-elements', MAX_ELEMENTS);
        const name = tag.slice(tag.indexOf(':') + 1);
        visitor.open?.(name, attributes, parents.at(-1));
        if (parents.push(name) > MAX_DEPTH) throw new Error(`its XML is over ${MAX_DEPTH} levels deep`);
        text = '';
        sinceTag = 0;
      })
      .on('closeTag', () => {
        const name = parents.pop() as string;
        visitor.close?.(name, text, parents.at(-1));
        text = '';
        sinceTag = 0;
      })
      .on('text', (more) => {
        text += decodeXML(more);
      })
      .on('cdata', (more) => {
        text += more;
      });
    const decoder = new TextDecoder();
    for (const piece of entry.pieces()) {
      if (piece.length === 0) sinceTag += EMPTY_PIECE_BYTES;
      this.#unpacked += piece.length || EMPTY_PIECE_BYTES;
      if (this.#unpacked > MAX_UNPACKED_BYTES) throw unpacksTooFar();
      for (let at = 0; at === 0 || at < piece.length; at += STEP_BYTES) {
        const step = piece.subarray(at, at + STEP_BYTES);
        if (sinceTag > MAX_CELL_BYTES) throw tooLarge('workbook-long-cell', MAX_CELL_BYTES);
        sinceTag += step.length;
        parser.write(decoder.decode(step, { stream: true }));
        if (visitor.isDone?.()) return;
      }
    }
    parser.end();
  }
}

function unpacksTooFar() {
  return tooLarge('workbook-too-large', MAX_UNPACKED_BYTES / 1e6);
}

/** Undoes the escapes, such as `_x000D_`, that a workbook has besides XML's own. */
export function unescaped(text: string): string {
  return text.includes('_x')
    ? text.replace(/_x([\da-f]{4})_/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    : text;
}
