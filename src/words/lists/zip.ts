import { Inflate } from 'fflate';

export interface ZipEntry {
  /** As the archive states it, which may be untrue. */
  size: number;
  /** Unpacks only as far as it is read. */
  pieces(): Generator<Uint8Array>;
}

const END_SIGNATURE = 0x06054b50;
const ENTRY_SIGNATURE = 0x02014b50;
const END_BYTES = 22;
/** Stands for a number that is in a Zip64 record. */
const IN_ZIP64 = 0xffffffff;
/** Unpacks to 1 MB at most. */
const PACKED_PIECE_BYTES = 1024;

/**
 * A zip archive's files, by their names in lower case. The directory is read here because fflate's own
 * readers either unpack a file whole, or guess from its bytes where it ends. zip.js, at its defaults, refuses some
 * workbooks that other programs open.
 */
export function zipEntries(bytes: Uint8Array): Map<string, ZipEntry> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const short = (at: number) => view.getUint16(at, true);
  const long = (at: number) => view.getUint32(at, true);
  let end = bytes.length - END_BYTES;
  while (end >= 0 && long(end) !== END_SIGNATURE) end--;
  if (end < 0) throw new Error('the zip archive is cut short');

  const entries = new Map<string, ZipEntry>();
  const names = new TextDecoder();
  let at = long(end + 16) === IN_ZIP64 ? long(long(end - 12) + 48) : long(end + 16);
  for (let left = short(end + 10); left > 0 && long(at) === ENTRY_SIGNATURE; left--) {
    const extras = at + 46 + short(at + 28);
    const comment = extras + short(at + 30);
    let zip64 = extras;
    while (zip64 < comment && short(zip64) !== 1) zip64 += 4 + short(zip64 + 2);
    let inZip64 = 0;
    const number = (offset: number) =>
      long(at + offset) === IN_ZIP64 ? long(zip64 + 4 + 8 * inZip64++) : long(at + offset);
    const [size, packedSize, header] = [number(24), number(20), number(42)];
    const isPacked = short(at + 10) !== 0;
    entries.set(names.decode(bytes.subarray(at + 46, extras)).toLowerCase(), {
      size,
      pieces() {
        const start = header + 30 + short(header + 26) + short(header + 28);
        return piecesOf(bytes.subarray(start, start + packedSize), isPacked);
      },
    });
    at = comment + short(at + 32);
  }
  return entries;
}

/** Gives one piece for each piece of the input, even an empty one. */
function* piecesOf(data: Uint8Array, isPacked: boolean): Generator<Uint8Array> {
  let piece = data;
  const inflate = new Inflate((unpacked) => {
    piece = unpacked;
  });
  for (let at = 0; at < data.length; at += PACKED_PIECE_BYTES) {
    piece = data.subarray(at, at + PACKED_PIECE_BYTES);
    if (isPacked) inflate.push(piece, at + PACKED_PIECE_BYTES >= data.length);
    yield piece;
  }
}
