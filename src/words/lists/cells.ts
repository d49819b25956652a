import { decodeHTMLStrict } from 'entities/decode';
import { unguarded, withoutFormula } from './formula.js';

// Reads a cell's text from a file, and writes it to one. The two are inverses, so an export imports as it was.

const TAG_NAMES =
  'a|b|big|br|center|code|div|em|font|h[1-6]|hr|i|img|li|mark|o:p|ol|p|rb|ruby|s|small|span|strong|sub|sup|table|tbody|td|tr|u|ul';
const TAG = new RegExp(`</?(?:${TAG_NAMES})(?:\\s[^<>]{0,2000})?/?>`, 'gi');
const LINE_BREAK_TAG = /^<\/?(?:br|div|hr|li|p|td|tr)\b/i;
const SOUND = /\[sound:[^\]]{0,300}\]/g;
/** A reading above a kanji, a comment, and the front of a card that Anki repeats on its back. */
const HIDDEN_HTML = /<r([tp])>[^<]{0,300}<\/r\1>|<!--[^>]{0,300}>|^[\s\S]*<hr id="?answer"?>/gi;
const SPREADSHEET_ERROR = /^(?:#(?:N\/A|VALUE!|REF!|NAME\?|ERROR!)|Loading\.\.\.)$/;
const MARKDOWN_BOLD = /\*\*([^*]{1,150})\*\*/g;
const MAY_HOLD_MARKUP = /[<&['*#]|^Loading/;

/** The text that a person sees in the cell. Line breaks stay, since they separate answers. */
export function plainText(cell: string, hasNoHtml = false): string {
  if (!MAY_HOLD_MARKUP.test(cell)) return cell;
  if (SPREADSHEET_ERROR.test(cell)) return '';
  const text = cell.replace(SOUND, '').replace(MARKDOWN_BOLD, '$1');
  const untagged = hasNoHtml
    ? text
    : text.replace(HIDDEN_HTML, '').replace(TAG, (tag) => (LINE_BREAK_TAG.test(tag) ? '\n' : ''));
  return decodeHTMLStrict(unguarded(untagged));
}

/** A cell that no spreadsheet runs as a formula, and in which `plainText` finds no markup. */
export function guardedText(text: string): string {
  const escaped = text
    .replace(/&(?=#?\w+;)/g, '&amp;')
    .replace(
      /<(?=[a-z/!])|^L(?=oading\.)|\[(?=sound:)|\{(?=\{c)|\*(?=\*)/gi,
      (mark) => `&#${mark.charCodeAt(0)};`,
    );
  return withoutFormula(escaped);
}
