import { decodeHTMLStrict } from 'entities/decode';
import { unguarded, withoutFormula } from './formula.js';

// Reads a cell's text from a file, and writes it to one. The two are inverses, so an export imports as it was.

const BLOCK_NAMES =
  'article|aside|blockquote|br|center|d[dlt]|details|div|figcaption|figure|summary|h[1-6]|hr|li|ol|p|pre|section|table|tbody|t[dhr]|thead|ul';
const INLINE_NAMES =
  'a|abbr|audio|b|big|cite|code|del|em|font|i|img|ins|kbd|mark|o:p|q|rb|ruby|s|small|source|span|strike|strong|sub|sup|tt|u|wbr';
const tagNamed = (names: string) => new RegExp(`</?(?:${names})(?:\\s[^<>]{0,2000})?/?>`, 'gi');
/** Where the file does not say that it is HTML, "to help <sb>" is text. */
const KNOWN_TAG = tagNamed(`${BLOCK_NAMES}|${INLINE_NAMES}`);
const ANY_TAG = tagNamed('[a-z][\\w:-]{0,40}');
const LINE_BREAK_TAG = new RegExp(`^</?(?:${BLOCK_NAMES})[\\s/>]`, 'i');
const PAIRED_TAG = /<([a-z][\w-]{0,40})(?:\s[^<>]{0,2000})?>([^<]{0,2000})<\/\1>/gi;
/** What Anki plays or speaks, and does not show. */
const ANKI_MEDIA =
  /\[sound:[^\]]{0,300}\]|\[anki:tts[^\]]{0,300}\][^[]{0,2000}\[\/anki:tts\]|\[anki:[^\]]{0,300}\]|\[\[type:[^\]]{0,100}\]\]/g;
/** In a field that is only spoken, that is the text. */
const ONLY_SPEECH = /^\[anki:tts[^\]]{0,300}\]([^[]{1,2000})\[\/anki:tts\]$/;
/** A reading above a kanji, styles and scripts, a comment, and the front of a card that Anki repeats on its back. */
const HIDDEN_HTML =
  /<(r[tp]|style)\b[^<>]{0,300}>[^<]*<\/\1>|<script\b[\s\S]*?(?:<\/script>|$)|<!--[^>]{0,300}>|^[\s\S]*<hr id="?answer"?>/gi;
const SPREADSHEET_ERROR = /^(?:#(?:N\/A|VALUE!|REF!|NAME\?|ERROR!)|Loading\.\.\.)$/;
const MARKDOWN_BOLD = /\*\*([^*]{1,500})\*\*/g;
/** Only around whole words, unlike the star of "Lehrer*in". */
const MARKDOWN_EMPHASIS = /(^|[\s(,;/])(__|[*_`])([^\s*_`](?:[^*_`]{0,500}[^\s*_`])?)\2(?=$|[\s),;:./!?])/g;
const MARKDOWN_LINK =
  /!?\[([^[\]]{0,300})\]\((?:https?:|\.{0,2}\/|#|[\w-]{1,100}\.(?:md|html?))[^\s()]{0,2000}\)/g;
const CLOZE = /\{\{c\d+::([^{}]{0,1000})\}\}/g;
const MAY_HOLD_MARKUP = /[<&['*#_`]|^Loading/;
/** The first character of all that is read as markup here, other than an entity. */
const MARKUP_START =
  /<(?=[a-z/!])|^L(?=oading\.)|\[(?=sound:|anki:|\[type:)|\](?=\()|\{(?=\{c)|([*_`])(?=[\s\S]*?\1)|^[-–—/](?=[-–—/]*$)|^n(?=\/a$)/gi;

/**
 * The text that a person sees in the cell. Line breaks stay, since they separate answers.
 * `html` is what the file says of itself, if it does.
 */
export function plainText(cell: string, html?: boolean): string {
  if (!MAY_HOLD_MARKUP.test(cell)) return cell;
  if (SPREADSHEET_ERROR.test(cell)) return '';
  const text = (ONLY_SPEECH.exec(cell)?.[1] ?? cell)
    .replace(ANKI_MEDIA, '')
    .replace(MARKDOWN_LINK, '$1')
    .replace(MARKDOWN_BOLD, '$1')
    .replace(MARKDOWN_EMPHASIS, '$1$3');
  return decodeHTMLStrict(unguarded(html === false ? text : withoutTags(text, html ? ANY_TAG : KNOWN_TAG)));
}

function withoutTags(text: string, tags: RegExp): string {
  return text
    .replace(HIDDEN_HTML, '')
    .replace(tags, (tag) => (LINE_BREAK_TAG.test(tag) ? '\n' : ''))
    .replace(PAIRED_TAG, '$2');
}

export function hasCloze(cell = ''): boolean {
  return /\{\{c\d+::/.test(cell);
}

/** "La neige tombe." for "La {{c1::neige}} tombe." */
export function withoutCloze(cell: string): string {
  return cell.replace(CLOZE, (_, gap: string) => gap.split('::')[0] as string);
}

/** A cell that no spreadsheet runs as a formula, and in which `plainText` finds no markup. */
export function guardedText(text: string): string {
  return withoutFormula(text.replace(/&(?=#?\w+;)/g, '&amp;').replace(MARKUP_START, asEntity));
}

/** A field of one line that Anki shows as this text, and in which `plainText` finds no markup. */
export function htmlText(text: string): string {
  return text
    .replace(/[&<>"#]|'(?=['=+\-@#＝＋－＠])|^[=+\-@＝＋－＠]/g, asEntity)
    .replace(MARKUP_START, asEntity)
    .replaceAll('\n', '<br>');
}

function asEntity(mark: string): string {
  return `&#${mark.charCodeAt(0)};`;
}
