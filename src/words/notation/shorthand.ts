import { SEPARABLE_PREFIXES } from './conventions.js';
import { type Grammar, wordsOf } from './grammar.js';

// Rewrites the rarer ways to write a thing into the one that the rest of the grammar reads.

const PREFIX = wordsOf(SEPARABLE_PREFIXES).join('|');
/** "an|rufen" */
const SEPARABLE = new RegExp(`(^|[ ,;])(${PREFIX})[|/·](?=\\p{Ll}{2,30}(?:e[lr]?n|tun)(?!\\p{L}))`, 'gu');
const ADVERB = /^(?:oben|unten|hinten|innen|außen|neben|gegen|zwischen|zusammen)\b/;
const ANY_PREFIX = `${PREFIX}|be|ver|ent|er|zer`;
/** "ein-/aussteigen" and "Vor-, Nachname" */
const SHARED_STEM = new RegExp(`(^| )(${ANY_PREFIX})-( ?/ ?|, )(?=(?:${ANY_PREFIX})(\\p{L}{3,30}))`, 'giu');
const KANA_IN_OTHER_BRACKETS =
  /(\p{sc=Han}\p{sc=Hiragana}{0,4} ?)(?:[［《〈]([\p{sc=Hiragana}ー]{1,30})[］》〉]|「([\p{sc=Hiragana}ー]{1,30})」$)/gu;

export function withoutShorthand(cell: string, grammar: Grammar): string {
  let text = cell;
  if (/[-–¨⸚"|/·]/.test(text)) {
    text = text
      .replace(/⸚/g, '¨-')
      .replace(SEPARABLE, (all, before, prefix, at) =>
        ADVERB.test(cell.slice(at + all.length)) ? all : before + prefix,
      )
      .replace(SHARED_STEM, '$1$2$4$3')
      // "der Arzt, Ä, -e" has one mark, and "der Lehrer, - / die Lehrerin, -nen" two nouns.
      .replace(/(, ?(?:[äöüÄÖÜ]u?|¨)), ?-/g, '$1-')
      .replace(/(, ?[-–¨"][^\s/]{0,5}) ?\/ ?(?=d(?:er|ie|as) )/g, '$1; ')
      // "Tisch, der; -e"
      .replace(/(, d(?:er|ie|as)); (?=[-–¨"])/g, '$1, ');
  }
  // "Danke!/Vielen Dank!"
  if (/^[¿¡]?\p{Lu}/u.test(text) && /[.!?]$/.test(text))
    text = text.replace(/([!?]|\p{Ll}{4}\.) ?\/ ?(?=[¿¡]?\p{Lu})/gu, '$1; ');
  // "amig@s"
  if (text.includes('@')) text = text.replace(/(\p{L}{3})@(s?)(?=$|[ ,;])/gu, '$1o$2/a$2');
  if (/[［《〈「]/.test(text)) text = text.replace(KANA_IN_OTHER_BRACKETS, '$1（$2$3）');
  // "1. to fly 2. to steal"
  if (/^1[.)] .* 2[.)] /.test(text)) text = text.slice(3).replace(/[,;]? [2-9][.)] /g, '; ');
  for (const [pattern, replacement] of grammar.shorthand) text = text.replace(pattern, replacement);
  return text;
}
