import { tidy } from './spelling.js';

// How lists write several answers in one cell, and the shorthand that textbooks put around them.

const NEEDS_WORK = /[,;/|\n\r，、；／،*·{+]|\s-|\s[mfnv]{1,2}\.?$|\.$/;
const BRACKETED = /\([^()\n]{0,150}\)|\[[^[\]\n]{0,150}\]|（[^（）\n]{0,150}）/.source;
/** A slash in a number (1/2) or before a lone letter (km/h) separates nothing; nor does a comma in one (1,000). */
const UP_TO_A_STOP = new RegExp(
  `(?:${BRACKETED}|\\d/(?=\\d)|/\\p{Ll}(?![\\p{L}'’ ])|[^;/|\\n\\r；／]){1,1000}`,
  'gu',
);
const UP_TO_A_COMMA = new RegExp(`(?:${BRACKETED}|\\d,(?=\\d{3}\\b)|[^,，、،]){1,1000}`, 'gu');
/** A sentence keeps its commas: "Yes, I do." */
const SENTENCE = /^(?!To )[¿¡]?\p{Lu}(?:(?=.*[^,] )[^.!?]*\.|[^.!?]*[!?])$/u;

/** An ending, and what it replaces at the end of the word: "amico/a", "heureux, -euse", "Lehrer*in". */
const ENDINGS: Record<string, RegExp> = {
  a: /[oe]$|(?<=és|[lnr])$/,
  as: /[oe]s$/,
  e: /(?<!e)$/,
  s: /(?<!s)$/,
  ne: /(?<=n)$/,
  le: /(?<=l)$/,
  se: /[xr]$/,
  ve: /f$/,
  euse: /eu[xr]$/,
  rice: /(?:eur|ore)$/,
  trice: /t(?:eur|ore)$/,
  ère: /er$/,
  ora: /or$/,
  essa: /e$/,
  in: /(?<=^\p{Lu}\p{L}+)$/u,
};
const WITH_ENDING = /(?<!\p{L})(\p{L}{3,40})(?:\/-?|, ?-|[*·])(\p{Ll}{1,5})(?=$|[,;\n])/gu;

const either = (words: string) => `(${words.replaceAll(' ', '|')})`;
const LEADER = either(
  'he she it his her el la los las le il lo elle der die das er sie un une una uno ein eine',
);
const TRAILER = either('on off up down in out to from at for with about sb sth sb\\. sth\\.');
const SENSE_START = '(?<=^|[,;\\n] ?)';
const SENSE_END = '(?=$|[,;\\n])';

const SHORTHAND: [RegExp, string][] = [
  // "he/she is", "to turn on/off"
  [new RegExp(`${SENSE_START}${LEADER}/${LEADER}( [^,;/\\n]{1,150})${SENSE_END}`, 'g'), '$1$3; $2$3'],
  [new RegExp(`${SENSE_START}([^,;/\\n]{1,150} )${TRAILER}/${TRAILER}${SENSE_END}`, 'g'), '$1$2; $1$3'],
  // "an|rufen"
  [/\b(ab|an|auf|aus|ein|fern|mit|nach|um|vor|weg|zu|zurück)[|/](?=\p{Ll}{2,30}e[lr]?n\b)/gu, '$1'],
];
const GRAMMAR = '(?:[mf]|n[mf]|[nv]\\.|pl\\.)\\.?|[¨"]?-(?:e|e?n|er|s|nen)|\\+ ?(?:Akk|Dat|Gen|inf)\\.?';
/** "chat m" and "der Hund -e" become hints; "maison, f." is no second answer. */
const TRAILING_GRAMMAR = new RegExp(`(?<=\\p{L}{2}) (?:(${GRAMMAR})|\\{([^{}()]{1,20})\\})$`, 'u');
const LONE_GRAMMAR = new RegExp(`^(?:${GRAMMAR})$`);

/** "sofa, couch" and "sofa / couch" are two answers; "bank (river, lake)" is one. */
export function splitSenses(cell: string): string[] {
  if (!NEEDS_WORK.test(cell)) return [tidy(cell)];
  let text = cell.trim().replace(WITH_ENDING, withBothForms);
  // "1. to fly 2. to steal"
  if (/^1[.)] .* 2[.)] /.test(text)) text = text.slice(3).replace(/[,;]? [2-9][.)] /g, '; ');
  for (const [pattern, replacement] of SHORTHAND) text = text.replace(pattern, replacement);
  return (text.match(UP_TO_A_STOP) ?? [])
    .map(tidy)
    .flatMap((part) => (SENTENCE.test(part) ? part : (part.match(UP_TO_A_COMMA) ?? [])))
    .map((sense) => sense.trim().replace(TRAILING_GRAMMAR, ' ($1$2)'))
    .filter((sense, at) => at === 0 || !LONE_GRAMMAR.test(sense));
}

function withBothForms(shorthand: string, word: string, ending: string): string {
  const stemEnd = Object.hasOwn(ENDINGS, ending) ? ENDINGS[ending] : undefined;
  if (!stemEnd?.test(word)) return shorthand;
  return `${word}; ${word.replace(stemEnd, ending).replace(/ésa$/, 'esa')}`;
}
