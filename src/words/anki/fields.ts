import { hasFurigana, spelledOut, withoutFurigana } from '../furigana.js';
import { htmlText, plainText } from '../lists/cells.js';

// A note of two fields has no place for details, so people write them into the word's field or the answer's.

/** A field's HTML, and the details that were taken out of it. */
interface SplitField {
  text: string;
  reading?: string;
  example?: string;
}

const RUBY_TEXT = /(?:<\/rb>)?(?:<rp>[^<]{0,5}<\/rp>)?<rt>([^<]{1,60})<\/rt>/gi;
const SENTENCE_END = /[.!?。！？]["”»]?$/;
const SENTENCE_WORDS = 3;

/** Takes out a reading, written as furigana or as HTML's ruby, and example sentences. */
export function splitWord(html: string): SplitField {
  const marked = html.replace(RUBY_TEXT, '[$1]');
  if (!hasFurigana(marked)) return splitExample(html);
  const { text, example } = splitExample(marked);
  const reading = hasFurigana(text) ? spelledOut(text) : undefined;
  return { text: withoutFurigana(text), reading, example };
}

/** Takes out the sentences that stand on lines of their own below a word, which would be asked as part of it. */
export function splitExample(html: string): SplitField {
  if (!html.includes('<')) return { text: html };
  const lines = plainText(html, true)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const sentences = lines.filter(isSentence);
  if (sentences.length === 0 || SENTENCE_END.test(lines[0] as string)) return { text: html };
  const words = lines.filter((line) => !isSentence(line));
  return { text: htmlText(words.join('\n')), example: htmlText(sentences.join(' ')) };
}

/** The capital tells a sentence from a further meaning, such as "to look after sb." */
function isSentence(line: string): boolean {
  if (!SENTENCE_END.test(line) || /^\p{Ll}/u.test(line)) return false;
  return /[。！？]/.test(line) || line.split(/\s+/).length >= SENTENCE_WORDS;
}
