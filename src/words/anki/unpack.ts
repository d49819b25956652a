import type { FileEntry } from '@zip.js/zip.js';
import { codeOf, messageOf } from '../../base/failure.js';
import { type OnProgress, partOf } from '../../base/progress.js';
import { QuizzleError } from '../../protocol/errors.js';
import { tooLarge, unreadable } from '../lists/table.js';
import { collectionTooLarge, MAX_COLLECTION_BYTES, MAX_FILES } from './limits.js';
import type { Source } from './source.js';

/** The newest format first. Beside a newer one, `collection.anki2` holds only a note that says to update Anki. */
const COLLECTIONS = ['collection.anki21b', 'collection.anki21', 'collection.anki2'];
const SQLITE_SIGNATURE = 'SQLite format 3\0';
const SQLITE_HEADER_BYTES = 100;
/** Room for the directory of the most files. */
const MAX_READ_BYTES = MAX_FILES * 200;

/** The SQLite database in a package. */
export async function unpackCollection(source: Source, onProgress: OnProgress): Promise<Uint8Array> {
  try {
    const entry = await findCollection(source);
    if (entry.uncompressedSize > MAX_COLLECTION_BYTES) throw collectionTooLarge();
    const database = new DatabaseBytes();
    if (entry.filename === COLLECTIONS[0]) {
      const packed: Uint8Array[] = [];
      await unzip(entry, (piece) => packed.push(piece), partOf(onProgress, 0, 0.3));
      for await (const piece of unzstd(packed)) {
        database.add(piece);
        await onProgress(0.3 + 0.7 * database.share);
      }
    } else await unzip(entry, (piece) => database.add(piece), onProgress);
    return database.whole();
  } catch (error) {
    if (error instanceof QuizzleError || codeOf(error) === 'EISDIR') throw error;
    throw unreadable('anki-bad-zip', { detail: messageOf(error) });
  }
}

async function findCollection(source: Source): Promise<FileEntry> {
  const { Reader, ZipReader } = await import('./anki-libraries.js');
  const reader = Object.assign(new Reader(source), {
    size: source.size,
    async readUint8Array(offset: number, length: number) {
      if (length > MAX_READ_BYTES) throw tooLarge('anki-too-many-files', MAX_FILES);
      return source.read(offset, Math.max(0, Math.min(length, source.size - offset)));
    },
  });
  const found = new Map<string, FileEntry>();
  let files = 0;
  for await (const entry of new ZipReader(reader, { useWebWorkers: false }).getEntriesGenerator()) {
    if (++files > MAX_FILES) throw tooLarge('anki-too-many-files', MAX_FILES);
    if (!entry.directory && COLLECTIONS.includes(entry.filename)) found.set(entry.filename, entry);
    if (entry.filename === COLLECTIONS[0]) break;
  }
  const [newest] = COLLECTIONS.flatMap((name) => found.get(name) ?? []);
  if (!newest) throw unreadable('anki-no-collection');
  return newest;
}

async function unzip(entry: FileEntry, take: (piece: Uint8Array) => void, onProgress: OnProgress) {
  let bytes = 0;
  const write = async (piece: Uint8Array) => {
    bytes += piece.length;
    if (bytes > MAX_COLLECTION_BYTES) throw collectionTooLarge();
    take(piece);
    await onProgress(bytes / entry.uncompressedSize);
  };
  await entry.getData(new WritableStream({ write }), { checkCrc32: true });
}

async function* unzstd(packed: Uint8Array[]): AsyncGenerator<Uint8Array> {
  const decoder = new (await import('./anki-libraries.js')).ZSTDDecoder();
  await decoder.init();
  // At a fault in the data the decoder throws nothing, and gives empty pieces without end.
  let emptyPiecesLeft = packed.length + 1000;
  for (const piece of decoder.decodeStreaming(packed)) {
    if (piece.length > 0) yield piece;
    else if (--emptyPiecesLeft < 0) throw unreadable('anki-bad-zstd');
  }
}

/** Gathers a database, in as much memory as its own header says that it needs. */
class DatabaseBytes {
  readonly #header = new Uint8Array(SQLITE_HEADER_BYTES);
  #bytes = new Uint8Array();
  #length = 0;

  get share(): number {
    return Math.min(1, this.#length / (this.#bytes.length || MAX_COLLECTION_BYTES));
  }

  add(piece: Uint8Array): void {
    const at = this.#length;
    this.#length += piece.length;
    if (this.#length > MAX_COLLECTION_BYTES) throw collectionTooLarge();
    if (at < SQLITE_HEADER_BYTES) {
      this.#header.set(piece.subarray(0, SQLITE_HEADER_BYTES - at), at);
      if (this.#length >= SQLITE_HEADER_BYTES) this.#allocate();
    }
    if (at < this.#bytes.length) this.#bytes.set(piece.subarray(0, this.#bytes.length - at), at);
  }

  whole(): Uint8Array {
    if (this.#bytes.length === 0) throw unreadable('anki-not-database');
    if (this.#length < this.#bytes.length) throw unreadable('anki-cut-short');
    // These two bytes would have SQLite look for a write-ahead log, which a package does not hold.
    return this.#bytes.fill(1, 18, 20);
  }

  #allocate(): void {
    if (!String.fromCharCode(...this.#header).startsWith(SQLITE_SIGNATURE)) return;
    const view = new DataView(this.#header.buffer);
    const pageBytes = view.getUint16(16) === 1 ? 65_536 : view.getUint16(16);
    const size = pageBytes * view.getUint32(28);
    if (size > MAX_COLLECTION_BYTES) throw collectionTooLarge();
    if (size < SQLITE_HEADER_BYTES) return;
    this.#bytes = new Uint8Array(size);
    this.#bytes.set(this.#header);
  }
}
