/// <reference path="./sql-wasm-inline.d.ts" />

// The libraries that read a package. The build gives them a file of their own, so that no other command loads them.

export { Reader, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js';
export { default as initSqlJs } from 'sql.js/dist/sql-wasm-inline.js';
export { ZSTDDecoder } from 'zstddec/stream';
