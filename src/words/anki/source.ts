/** A file that is read in parts, since most of a package is pictures and sound, which are never read. */
export interface Source {
  size: number;
  read(offset: number, length: number): Promise<Uint8Array>;
}

/** Hears which share of a job is done, from 0 to 1. The job goes on once a returned promise is settled. */
export type Progress = (share: number) => unknown;

export function sourceOfBlob(blob: Blob): Source {
  return {
    size: blob.size,
    read: async (offset, length) => new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer()),
  };
}

export function isPackageName(name: string): boolean {
  return /\.(?:apkg|colpkg)$/i.test(name);
}

/** Reports a part of a job as the stretch from `start` to `end` of the whole. */
export function partOf(onProgress: Progress, start: number, end: number): Progress {
  return (share) => onProgress(start + (end - start) * Math.min(1, share));
}
