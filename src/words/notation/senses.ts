import { flatMap } from '../../base/arrays.js';
import { tidy, withoutHint } from '../spelling.js';
import {
  isDashed,
  isFeminine,
  isPluralMark,
  withEnding,
  withFeminineArticle,
  withKnownEnding,
} from './endings.js';
import { isEnglishForm } from './english-forms.js';
import { countForms, type Form, formOf, germanNounOf } from './forms.js';
import { type Grammar, labels, listed, openerOf } from './grammar.js';
import { isAllLabels, labelled, labelledForm } from './labels.js';
import { masked, piecesOf, splitOutside, wordsIn } from './scan.js';
import { withoutShorthand } from './shorthand.js';
import { phrasesOf } from './slashes.js';

/** One of the answers that a cell lists. */
export interface Sense {
  /** The word or phrase, with its brackets and labels. */
  head: string;
  forms: Form[];
  /** The labels that a comma set apart from it: the `f.` of `maison, f.` */
  labels: string[];
  /** The answer as a card lists it. */
  text: string;
}

/** A text without any of this is one answer as it stands. */
const NOTATION = /[,;/|\n\r，、；／،؛*·{+:_().@［《〈「]|! |\s[-–—¨"]|\s\S{1,4}$|^[res] /;
const ONE_WORD = /^\p{L}+$/u;
const STOP = /[;|\n\r；؛]/g;
const COMMA = /[,，、،]/g;
/** What may stand between a word and its forms in place of commas, and a quick test for any of them. */
const BETWEEN_FORMS = [
  / [-–—] /g,
  /\//g,
  / (?=[-–¨"]\S*(?: [mfn]\.?)?$|-\S+ -)/g,
  / (?=(?:[Pp]l|mv|мн|ج)\.:? )/g,
];
const MAY_LIST_FORMS = / [-–—¨"]|\/|\.:? /;
/** A sentence keeps its commas: "Yes, I do." */
const SENTENCE = /^(?!To )[¿¡]?\p{Lu}(?:(?=.*[^,] )[^.!?]*\.|[^.!?]*[!?])$|^[^。！？]+[。！？]$/u;
/** A transcription between slashes, which is kept whole like one in square brackets. */
const TRANSCRIPTION = /(^| )\/([^/ ][^/]{0,60})\/(?=$|[ ,;])/g;
/** No word has more forms, and no more parts than these are looked at together. */
export const MAX_FORMS = 6;

/** No card takes a longer answer, so nothing more is tied to one. */
const LONGEST_SENSE = 150;
const MAY_BE_A_PIECE = /^[-–¨"=+]|\./;
const HE = new Set(['he', 'er', 'il', 'ils', 'él', 'lui', 'ele', 'hij']);

const plainSense = (head: string): Sense => ({ head, forms: [], labels: [], text: head });

/** Whether a text is only words, none of which can be a label or a placeholder. */
export function isPlain(text: string, { placeholders, shorthand }: Grammar): boolean {
  if (!/^[\p{L} ']*$/u.test(text) || /^[res] /.test(text)) return false;
  if (!text.includes(' ')) return true;
  if (shorthand.some(([pattern]) => pattern.test(text))) return false;
  return !text.split(' ').some((word) => placeholders.has(word) || labels.bare.has(word));
}

/** Reads a cell. With `keepsCommas`, a comma that brings in no form, ending or label belongs to a phrase. */
export function sensesOf(cell: string, grammar: Grammar, keepsCommas = false): Sense[] {
  if (!NOTATION.test(cell)) return [plainSense(tidy(cell))];
  return flatMap(clausesOf(withoutShorthand(cell.trim(), grammar), grammar), (part) => {
    const clause = withBracketedSounds(tidy(part));
    if (ONE_WORD.test(clause)) return [plainSense(clause)];
    return flatMap(grouped(partsOf(clause, grammar), grammar, keepsCommas), (sense) =>
      finished(sense, grammar),
    );
  });
}

function withBracketedSounds(clause: string): string {
  if (!clause.includes(' /')) return clause;
  return clause.replace(TRANSCRIPTION, (all, space, sounds, at) =>
    at > 0 && !sounds.endsWith(' ') ? `${space}[${sounds}]` : all,
  );
}

/** Cuts a cell at its semicolons, unless they stand between a Latin word's forms: "rex; regis". */
function clausesOf(cell: string, grammar: Grammar): string[] {
  const clauses = splitOutside(cell, STOP);
  if (grammar.code !== 'la' || clauses.length > MAX_FORMS) return clauses;
  const [head = '', ...rest] = clauses;
  const areForms = rest.length > 0 && !cell.includes(',') && countForms(head, rest, grammar) === rest.length;
  return areForms ? [clauses.join(', ')] : clauses;
}

/** Cuts a clause at its commas, or at the dashes or slashes between a verb's forms. */
function partsOf(clause: string, grammar: Grammar): string[] {
  const parts = splitOutside(clause, COMMA, (at) => /^\d,\d/.test(clause.slice(Math.max(0, at - 1), at + 2)));
  if (parts.length > 1) {
    const isSentence =
      SENTENCE.test(clause) && !isAllLabels(parts.at(-1) as string) && !labelled(clause).after;
    return isSentence ? [clause] : parts;
  }
  if (!MAY_LIST_FORMS.test(clause)) return parts;
  for (const separator of BETWEEN_FORMS) {
    const [head, ...rest] = splitOutside(parts[0] ?? '', separator);
    const areForms = head && rest.length > 0 && countForms(head, rest, grammar) === rest.length;
    if (areForms && (separator.source !== '\\/' || rest.length > 1)) return [head, ...rest];
  }
  return parts;
}

/** Ties each part that is no answer by itself to the one before it. */
function grouped(parts: readonly string[], grammar: Grammar, keepsCommas: boolean): Sense[] {
  const senses: Sense[] = [];
  // The sense whose word the endings change.
  let base: Sense | undefined;
  const shared = withSharedEnd(parts, grammar);
  for (let at = 0; at < shared.length; at++) {
    const part = shared[at] as string;
    const last = senses.at(-1);
    if (!last || !base || last.text.length > LONGEST_SENSE) {
      base = plainSense(withArticleInFull(part, grammar));
      senses.push(base);
      continue;
    }
    const count =
      last.forms.length > 0 ? 0 : countForms(last.head, shared.slice(at, at + MAX_FORMS), grammar);
    const inflected = count === 0 && inflectedBy(base.head, part, grammar);
    if (count > 0) {
      const written = shared.slice(at, at + count);
      last.forms = written.map((each) => formOf(last.head, each, grammar));
      // A German plural's mark is no part of the answer.
      if (!germanNounOf(last.head, grammar) || !written.every(isPluralMark))
        last.text = [last.head, ...written].join(', ');
      at += count - 1;
    } else if (inflected) senses.push(plainSense(inflected));
    else if (isAllLabels(part)) {
      last.labels.push(part);
      if (last.text !== last.head) last.text += `, ${part}`;
    } else if (isMark(part)) continue;
    else if (isArticleOf(base.head, part, shared[at + 1], grammar))
      base.text = base.head = withArticleInFull(articleBefore(part, base.head), grammar);
    else if (keepsCommas || continuesPhrase(last.head, part, grammar))
      last.text = last.head = `${last.text}, ${part}`;
    else {
      base = plainSense(withArticleInFull(part, grammar));
      senses.push(base);
    }
  }
  return senses;
}

function isMark(part: string): boolean {
  return /^[-–¨"=]/.test(part) && isPluralMark(part);
}

/** "he, she, it is" and "un, une enfant". */
function withSharedEnd(parts: readonly string[], { pronouns, articles }: Grammar): readonly string[] {
  const first = parts[0] as string;
  const kind = HE.has(first) ? pronouns : articles.get(first)?.genders === 'm' && articles;
  if (!kind) return parts;
  const end = parts.findIndex((part) => !kind.has(listed(part)));
  const [word = '', ...rest] = parts[end]?.split(' ') ?? [];
  const isShared = end > 0 && rest.length > 0 && kind.has(listed(word)) && !parts.includes(word);
  return isShared ? parts.map((part, at) => (at < end ? [part, ...rest].join(' ') : part)) : parts;
}

/** "der Stuhl" for "r Stuhl". */
function withArticleInFull(text: string, { shortArticles, code }: Grammar): string {
  if (shortArticles.size === 0 || !/^[res][./ ]/.test(text)) return text;
  return text.replace(
    /^([res](?:\/[res])?)\.? (?=(\p{Ll}+e )?\p{Lu}\p{Ll})/u,
    (all, letters: string, adjective) =>
      !adjective || code === 'de'
        ? `${letters.replace(/\w/g, (letter) => shortArticles.get(letter) ?? letter)} `
        : all,
  );
}

/** "heureuse" for "heureux" and "-euse". */
function inflectedBy(head: string, part: string, grammar: Grammar): string | undefined {
  const [ending, word] = [labelled(part).text, labelled(withoutHint(head)).text];
  // "être fâché, fâchée"
  const lastWord = word.slice(word.lastIndexOf(' ') + 1);
  const isAgreeing = (each: string) =>
    ending.endsWith(each) && withKnownEnding(lastWord, each, grammar) === ending;
  if (lastWord !== word && !openerOf(word.split(' '), grammar) && ['e', 'a', 'se', 've'].some(isAgreeing))
    return word.slice(0, -lastWord.length) + ending;
  const isBare =
    grammar.code !== 'en' && grammar.code !== '' && /^(?:a|as|e|ne|euse|t?rice|ère|ive)$/.test(ending);
  // "hacia, a" lists a word.
  const mayBeWord = grammar.prepositions.has(ending) && !/..o$/.test(word);
  const inflected = isDashed(ending)
    ? withEnding(word, ending, grammar)
    : isBare && !mayBeWord && word.length > 3 && withKnownEnding(word, ending, grammar);
  if (!inflected) return undefined;
  return isFeminine(ending) ? withFeminineArticle(inflected, grammar) : inflected;
}

/** "Fenster, das", "freuen, sich" and "go, to". */
function isArticleOf(head: string, part: string, next: string | undefined, grammar: Grammar): boolean {
  const [word, written] = [withoutHint(head), listed(withoutHint(part))];
  const opener = (grammar.code && grammar.shortArticles.get(written)) || written;
  const { articles, pronouns, prepositions, reflexives } = grammar;
  if (reflexives.has(opener)) return /^\p{Ll}{3,}(?:n|r|re)$/u.test(word);
  if (opener === 'the') return articles.has(opener) && /^(?!Th|An?$)\p{Lu}/u.test(word);
  const genders = articles.get(opener.split('/')[0] as string)?.genders;
  if (!genders || openerOf(wordsIn(word), grammar) || articles.has(listed(next))) return false;
  if ([articles, pronouns, prepositions].some((kind) => kind.has(listed(word)))) return false;
  return /^(?:d(?:er|ie|as|e[mn])|ein)/.test(opener)
    ? /^(?:\p{Ll}+e )?\p{Lu}\p{L}/u.test(word)
    : word.length > 2 && !prepositions.has(opener);
}

/** "die Tür (-en)" for "die (-en)" and "Tür". */
function articleBefore(part: string, word: string): string {
  const article = withoutHint(part);
  return `${article}${/['’]$/.test(article) ? '' : ' '}${word}${part.replace(article, '')}`;
}

/** "good morning, sir", "yes, I do" and "ich glaube, dass". */
function continuesPhrase(head: string, part: string, grammar: Grammar): boolean {
  const [before, after] = [head, part].map((text) =>
    listed(withoutHint(text)).replace(/^[¿¡]|[ .…!?]+$/g, ''),
  ) as [string, string];
  const { greetings, addresses, courtesies, conjunctions, pronouns } = grammar;
  const [first = '', second] = after.split(' ');
  const start = before.split(/[ ']/)[0] as string;
  if (courtesies.has(before) || (addresses.has(before) && !greetings.has(before))) return false;
  const isPhrase = before.includes(' ') && !grammar.infinitive.has(start);
  // "Angst haben, etwas zu tun"
  if (grammar.code === 'de' && /n$/.test(before) && /^(?:etw\S*|um|ohne) (?:\S+ )?zu \p{Ll}+n$/u.test(after))
    return true;
  // "sagen, dass"
  if (grammar.code === 'de' && /^\p{Ll}{3,}en$/u.test(head) && /^(?:dass|ob)$/.test(after)) return true;
  if (greetings.has(before) && !greetings.has(after) && !courtesies.has(after)) {
    const isName = grammar.code === 'en' && /^\p{Ll}/u.test(head) && /^\p{Lu}\p{Ll}{2,}$/u.test(part);
    if (isName || [first, `${first} ${second}`].some((each) => grammar.afterGreetings.has(each))) return true;
  }
  if (greetings.has(before) || isPhrase) {
    const isNamed = addresses.has(first.replace('.', '')) && /^\S+ \p{Lu}\p{Ll}+$/u.test(part);
    if (isNamed && !openerOf(before.split(' '), grammar)) return true;
  }
  if (addresses.has(after)) {
    // "thank you, thanks" lists two answers.
    if ((addresses.has(before) && greetings.has(after)) || before.endsWith(` ${after}`)) return false;
    return (
      greetings.has(before) ||
      (isPhrase && (!openerOf(before.split(' '), grammar) || /^(?:p|s'|b)/.test(after)))
    );
  }
  if (/^(?:yes|no|ja|nein|oui|non|s[íì])$/.test(before))
    return /[ ']/.test(after) && pronouns.has(first.split("'")[0] as string);
  return (
    conjunctions.has(first) &&
    first !== start &&
    pronouns.has(start) &&
    isPhrase &&
    (second !== undefined || first === 'dass' || first === 'ob')
  );
}

/** Gives a sense for each phrase that its slashes stand for, with its labels and forms in their places. */
function finished(sense: Sense, grammar: Grammar): Sense[] {
  if (sense.forms.length > 0)
    return phrasesOf(sense.head, grammar).map((head) => ({
      ...sense,
      head,
      text: head + sense.text.slice(sense.head.length),
    }));
  const braced = sense.head.replace(/ ?\{([^{}()]{1,20})\}$/, ' ($1)').trim();
  const { before, text, after } = labelled(braced);
  return phrasesOf(text, grammar).map((phrase, at, all) => {
    const own = all.length > 1 ? withArticleInFull(phrase, grammar) : phrase;
    const label = after && (at === all.length - 1 || after.startsWith('+')) ? `(${after})` : '';
    const head = [at === 0 ? before : '', own, label].filter(Boolean).join(' ');
    return withBracketedForms({ ...sense, head, text: head }, grammar);
  });
}

/** "go (went, gone)" and "der Hund (-e)". */
function withBracketedForms(sense: Sense, grammar: Grammar): Sense {
  const pieces = piecesOf(sense.head);
  if (pieces.length < 3 || pieces.at(-1) !== '' || !pieces.at(-3)?.endsWith(' ')) return sense;
  const head = pieces.slice(0, -2).join('').trim();
  const parts = splitOutside((pieces.at(-2) as string).slice(1, -1), /,| [-–] /g);
  const isLabel = parts.some((part) => isAllLabels(part) && !labelledForm(part));
  if (
    !head ||
    parts.length === 0 ||
    isLabel ||
    countForms(head, parts.slice(0, MAX_FORMS), grammar) < parts.length
  )
    return sense;
  return { ...sense, head, forms: parts.map((part) => formOf(head, part, grammar)) };
}

/** Whether a text is one phrase with a comma in it. Its translation then is one too. */
export function isPhraseWithComma(text: string, grammar: Grammar): boolean {
  return hasComma(text) && areOnePhraseWithComma(sensesOf(text, grammar));
}

export function hasComma(text: string): boolean {
  return text.search(COMMA) >= 0;
}

export function areOnePhraseWithComma([sense, other]: Sense[]): boolean {
  return !other && sense?.forms.length === 0 && /[^\d][,，、،]/.test(masked(sense.head));
}

/**
 * A card's answers, with those joined again that are only pieces of the one before. Decks hold such pieces if their
 * lists were cut at every comma: `Fenster` and `das`, or `malus`, `-a` and `-um`.
 */
export function rejoined(answers: string[], grammar: Grammar): string[] {
  if (answers.length < 2 || answers.length > MAX_FORMS * 2) return answers;
  const shared = withSharedEnd(answers, grammar);
  const count = countPiecesOfFirst(shared, grammar);
  if (count === 0 && shared.every((answer, at) => at === 0 || !MAY_BE_A_PIECE.test(answer)))
    return shared as string[];
  const joined = [shared.slice(0, count + 1).join(', ')];
  for (const part of shared.slice(count + 1)) {
    const head = joined.at(-1) as string;
    const isEnding = isDashed(labelled(withoutHint(part)).text) && !isDashed(head);
    const isPiece =
      MAY_BE_A_PIECE.test(part) && (isEnding || isMark(part) || isAllLabels(part) || labelledForm(part));
    if (isPiece) joined[joined.length - 1] = `${head}, ${part}`;
    else joined.push(part);
  }
  return joined;
}

/** How many of the answers after the first are its article, its forms or the rest of its phrase. */
function countPiecesOfFirst(answers: readonly string[], grammar: Grammar): number {
  const [head, part, next] = answers as [string, string, string?];
  const { code, articles, reflexives, addresses } = grammar;
  if (code === 'la') return countForms(head, answers.slice(1, MAX_FORMS), grammar);
  if (articles.has(part) || reflexives.has(part))
    return Number((next === undefined || isMark(next)) && isArticleOf(head, part, next, grammar));
  if (next === undefined) return Number(addresses.has(part) && continuesPhrase(head, part, grammar));
  // Two answers such as "das Haar" and "die Haare" may be meant as two; three forms of a verb never are.
  const isVerb =
    code === 'en'
      ? isEnglishForm(head.replace('to ', ''), part)
      : code === 'de' && /^(?:hat|ist) |^ge/.test(answers.at(-1) as string);
  return isVerb && countForms(head, answers.slice(1), grammar) === answers.length - 1
    ? answers.length - 1
    : 0;
}
