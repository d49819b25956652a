/** The build of sql.js that holds its WebAssembly, and so needs no second file. */
declare module 'sql.js/dist/sql-wasm-inline.js' {
  const initSqlJs: () => Promise<import('sql.js').SqlJsStatic>;
  export default initSqlJs;
}
