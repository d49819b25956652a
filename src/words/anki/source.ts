/** A file that is read in parts, since most of a package is pictures and sound, which are never read. */
export interface Source {
  size: number;
  read(offset: number, length: number): Promise<Uint8Array>;
}

export function sourceOfBlob(blob: Blob): Source {
  return {
    size: blob.size,
    read: async (offset, length) => new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer()),
  };
}

/** Some browsers and mail programs add `.zip` to the name. */
export function isPackageName(name: string): boolean {
  return /\.(?:apkg|colpkg)(?:\.zip)?$/i.test(name);
}
