declare module 'bloomfilter' {
  export class BloomFilter {
    constructor(bitsOrBuckets: number | Uint32Array, hashes: number);
    readonly buckets: Uint32Array;
    add(key: string): void;
    test(key: string): boolean;
  }
}
