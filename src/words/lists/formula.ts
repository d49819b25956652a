/** A spreadsheet may split a line at a comma or a semicolon, whichever its locale prefers. */
const RISKY_START = /(^|[,;\n] ?)('*[=+\-@#＝＋－＠])/g;
const GUARDED_START = /(^|[,;\n] ?)'('*[=+\-@#＝＋－＠])/g;

/** A cell that no spreadsheet runs as a formula. */
export function withoutFormula(text: string): string {
  return text.search(RISKY_START) < 0 ? text : text.replace(RISKY_START, "$1'$2");
}

/** Undoes `withoutFormula`. */
export function unguarded(cell: string): string {
  return cell.replace(GUARDED_START, '$1$2');
}
