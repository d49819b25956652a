import { isDashed, isFeminine, withEnding, withFeminineArticle, withKnownEnding } from './endings.js';
import { isEnglishVerb } from './english-forms.js';
import { type Grammar, grammarOf, labels, listed, openerOf } from './grammar.js';
import { combinations, masked, splitOutside, wordsIn } from './scan.js';

// A slash stands between whole answers ("to keep/to guard"), between words of one phrase ("to make/take a call"), or
// before an ending ("amico/a").

const MAX_PHRASES = 24;
/** No answer holds more, and it keeps the work on a long cell linear. */
const MAX_WORDS = 75;
/** Stands for a slash with spaces around it while the text is cut into words. */
const SPACED = '\u0001';
/** Slashes, and the marks of "Lehrer*in". */
const MAY_SPLIT = /[/／*·:]/;

/** The words that one word with slashes stands for. */
interface Choice {
  options: string[];
  /** Set where the options are one word with its endings. */
  ending?: string;
  isSpaced: boolean;
}

/** The phrases that a text with slashes stands for. */
export function phrasesOf(text: string, known: Grammar): string[] {
  if (!MAY_SPLIT.test(text) || !MAY_SPLIT.test(masked(text))) return [text];
  const grammar = !known.code && text.startsWith('to ') ? grammarOf('en') : known;
  const marked = splitOutside(text, / [/／] ?|[/／] /g).join(SPACED);
  const words = wordsIn(marked);
  // In "le bal/le cinéma", what could be an ending starts the next phrase.
  const listsNouns = grammar.code !== '' && grammar.articles.has(listed(words[0]));
  const choices = words.map((word, at) => choiceOf(word, grammar, listsNouns && at < words.length - 1));
  const phrases: string[] = [];
  let run: Choice[] = [];
  for (const [at, choice] of choices.entries()) {
    const { options } = choice;
    if (options.length < 2 || choice.ending !== undefined) {
      run.push(choice);
      continue;
    }
    const next = choices.findIndex((each, place) => place > at && each.options.length > 1 && !each.ending);
    const firsts = (some: Choice[]) => some.map((each) => each.options[0] as string);
    const left = [...firsts(run), options[0] as string];
    const right = [
      options.at(-1) as string,
      ...firsts(choices.slice(at + 1, next < 0 ? undefined : next + 1)),
    ];
    const shared = options.length === 2 ? countShared(left, right, grammar) : 0;
    if (shared === 0 && run.length < MAX_WORDS && swapsAWord(left, right, choice, grammar)) {
      run.push(choice);
      continue;
    }
    const only = (word: string) => ({ options: [word], isSpaced: false });
    phrases.push(...expanded([...run, only(options[0] as string)], grammar), ...options.slice(1, -1));
    run = [...run.slice(0, shared), only(right[0] as string)];
  }
  return [...phrases, ...expanded(run, grammar)].filter(Boolean);
}

function choiceOf(word: string, grammar: Grammar, expectsArticle: boolean): Choice {
  const isSpaced = word.includes(SPACED);
  if (!isSpaced && !MAY_SPLIT.test(word)) return { options: [word], isSpaced };
  const starred = /^(\p{L}{3,40})(?:[*·]|:(?=in))(\p{Ll}{1,5})$/u.exec(word);
  const isWhole = labels.genders.has(listed(word).replaceAll('.', '')) || grammar.placeholders.has(word);
  const options = starred
    ? starred.slice(1)
    : splitOutside(
        word.replaceAll(SPACED, '/'),
        /[/／]/g,
        (at) => isWhole || (word[at] !== SPACED && /^\d.\d/.test(word.slice(at - 1))),
      );
  const [stem = '', ...rest] = options;
  // The "a" of "a rest/a break" is no ending.
  if (rest.some((each) => grammar.articles.has(each) && (expectsArticle || !grammar.endings.has(each))))
    return { options, isSpaced };
  // Nor is that of "algo/a alguien".
  if (isPlaceholder(stem, grammar) && grammar.prepositions.has(rest[0] ?? '')) return { options, isSpaced };
  // "¡Encantado/a!"
  const stop = /[.!?…]{0,3}$/.exec(rest.at(-1) ?? '')?.[0] ?? '';
  const endings = rest.map((each) => (stop && each.endsWith(stop) ? each.slice(0, -stop.length) : each));
  const inflected = endings.map((ending) => {
    if (isDashed(ending)) return withEnding(stem, ending, grammar);
    const isWord = stem.length < 3 || areAlike(stem, ending, grammar) || (isSpaced && ending.length > 1);
    return isWord ? undefined : withKnownEnding(stem, ending, grammar);
  });
  if (rest.length > 0 && inflected.every((each) => each !== undefined))
    return { options: [stem, ...inflected].map((each) => each + stop), ending: endings[0], isSpaced };
  // "km/h" and "col·legi" are one word.
  const isUnit =
    !isSpaced && rest.length === 1 && /^[a-z]$/.test(rest[0] as string) && !areAlike(stem, rest[0], grammar);
  if (starred || isUnit) return { options: [word], isSpaced };
  // "Kind/Jugendliche/-r"
  const whole = options.map((each, at) =>
    at > 0 && isDashed(each) ? withEnding(options[at - 1] as string, each, grammar) : each,
  );
  return { options: whole, isSpaced };
}

function isPlaceholder(word: string | undefined, { placeholders }: Grammar): boolean {
  return placeholders.has(listed(word).replace(/\.$/, ''));
}

/** Whether two words are of one kind, so that either fits the same place in a phrase. */
function areAlike(first: string | undefined, second: string | undefined, grammar: Grammar): boolean {
  const [one, other] = [first, second].map((word) => listed(word).replace(/[.?!]+$/, '')) as [string, string];
  const { articles, pronouns, placeholders, swaps } = grammar;
  return [articles, pronouns, placeholders, ...swaps].some((kind) => kind.has(one) && kind.has(other));
}

/** How many words of a verb's phrase come before the object that a slash swaps whole: "to go by bus/on foot". */
function countShared(left: string[], right: string[], grammar: Grammar): number {
  const { infinitive, articles, prepositions } = grammar;
  const [start, end, next] = [listed(left[0]), listed(left.at(-1)), listed(right[0])];
  // "parler de qc/à qn"
  if (
    left.length > 1 &&
    isPlaceholder(end, grammar) &&
    prepositions.has(next) &&
    isPlaceholder(right[1], grammar)
  )
    return left.length - (prepositions.has(listed(left.at(-2))) ? 2 : 1);
  const kind = [articles, prepositions].find((each) => each.has(next));
  if (!kind || right.length < 2 || infinitive.has(next) || articles.has(end) || isParticle(end, grammar))
    return 0;
  if (!infinitive.has(start) && !isVerb(start, grammar)) return 0;
  const first = infinitive.has(start) ? 2 : 1;
  const at = left.findIndex((word, place) => place >= first && kind.has(listed(word)));
  // "to watch TV/a film"
  return at < 0 && first === 2 && left.length > 2 && kind === articles ? left.length - 1 : Math.max(0, at);
}

function isVerb(word: string, { code, verb }: Grammar): boolean {
  return code === 'en' ? isEnglishVerb(word) : verb?.test(word) === true;
}

function isParticle(word: string, grammar: Grammar): boolean {
  return grammar.prepositions.has(word) || areAlike(word, 'up', grammar);
}

/** `left` ends with the word before the slash, and `right` starts with the word after it. */
function swapsAWord(
  left: string[],
  right: string[],
  { isSpaced, options }: Choice,
  grammar: Grammar,
): boolean {
  const [start, end] = [listed(left[0]), listed(left.at(-1))];
  const [next, last] = [listed(right[0]), listed(right.at(-1))];
  if ((left.length === 1 && right.length === 1) || end === next) return false;
  if (isPlaceholder(end, grammar) && areAlike(end, next, grammar)) return true;
  // "to talk with/to sb"
  if (isParticle(end, grammar) && isParticle(next, grammar) && isPlaceholder(right[1], grammar)) return true;
  // Each side is whole if they start or end alike: "to keep/to guard", "good day/nice day".
  if ((left.length > 1 && start === next) || (right.length > 1 && end === last)) return false;
  // "this is/these are"
  const isParallel = left.length > 1 && left.length === right.length && areAlike(start, next, grammar);
  if (isParallel && areAlike(end, last, grammar) && !areAlike(start, end, grammar)) return false;
  const [leftOpener, rightOpener] = [openerOf(left, grammar), openerOf(right, grammar)];
  const isArticleSwap = grammar.articles.has(end) && grammar.articles.has(next);
  if (leftOpener && rightOpener && !areAlike(end, next, grammar)) return false;
  const sides = [left.slice(grammar.infinitive.has(start) ? 1 : 0), right];
  if (sides.some((side) => grammar.compounds.has(listed(side.join(' '))))) return false;
  if (isArticleSwap || options.slice(1).every((word) => areAlike(end, word, grammar))) return true;
  const hasInfinitive = grammar.infinitive.has(start);
  // "to go hiking / camping" and "to make / accept an offer"
  if (
    hasInfinitive &&
    left.length > 2 &&
    end.endsWith('ing') &&
    next.endsWith('ing') &&
    !isVerb(next, grammar)
  )
    return true;
  if (
    hasInfinitive &&
    left.length === 2 &&
    grammar.leaders.has(end) &&
    grammar.articles.has(listed(right[1]))
  )
    return true;
  if (left.length === 1 && grammar.code === 'de' && areImperatives(end, next)) return true;
  if (isSpaced || rightOpener) return false;
  // "se reposer/faire une pause"
  if (grammar.reflexives.has(leftOpener ?? '') && grammar.leaders.has(next)) return false;
  // "das Licht anmachen/ausmachen"
  if (grammar.code === 'de' && /^\p{Ll}{7,}$/u.test(right.join(' ')) && end.endsWith(next.slice(-6)))
    return true;

  if (isParticle(end, grammar) !== isParticle(next, grammar)) return false;
  const leftWords = left.length - (leftOpener === start ? 1 : 0);
  const startsAPhrase = [grammar.pronouns, grammar.leaders, grammar.prepositions].some(
    (kind) => kind.has(start) && start !== leftOpener,
  );
  if (right.length === 1)
    return (
      leftWords > 2 ||
      (leftWords === 2 && (startsAPhrase || hasInfinitive || grammar.leaders.has(listed(left.at(-2)))))
    );
  if (areObjects(left, right)) return true;
  if (leftWords > 1) return startsAPhrase && !grammar.pronouns.has(next) && !grammar.leaders.has(next);
  // "leave/go out"
  if (right.length === 2 && isParticle(last, grammar)) return false;
  const second = listed(right[1]).replace(/\.$/, '');
  const takesAnObject = [grammar.articles, grammar.pronouns, grammar.placeholders].some((kind) =>
    kind.has(second),
  );
  const areVerbs = grammar.code === 'en' && isEnglishVerb(end) && isEnglishVerb(next);
  return leftOpener !== undefined || areVerbs || (takesAnObject && !grammar.prepositions.has(next));
}

/** "Hör/Hört zu!" */
function areImperatives(singular: string, plural: string): boolean {
  const isLonger = [1, 2].includes(plural.length - singular.length);
  return isLonger && /[td]$/.test(plural) && plural.startsWith(singular.slice(0, 3));
}

/** "Fußball/Tennis spielen" */
function areObjects(left: string[], right: string[]): boolean {
  const areNouns = [left.at(-1), right[0]].every((word) => /^\p{Lu}/u.test(word ?? ''));
  return areNouns && /^\p{Ll}+n$/u.test(right.at(-1) ?? '');
}

function expanded(run: Choice[], grammar: Grammar): string[] {
  const several = run.filter(({ options }) => options.length > 1);
  const [first] = several;
  const ending = several.find((choice) => choice.ending)?.ending;
  const startsWithArticles = first?.options.every((word) => grammar.articles.has(listed(word)));
  const agree =
    (ending || startsWithArticles) &&
    several.every(({ options }) => options.length === first?.options.length);
  if (!first || !agree)
    return combinations(
      run.map(({ options }) => options),
      ' ',
      MAX_PHRASES,
    );
  // Articles and endings go together: "el/la profesor/a".
  return first.options.map((_, at) => {
    const phrase = run.map(({ options }) => options[at] ?? options[0]).join(' ');
    return at === 1 && ending && isFeminine(ending) && run.length <= 3
      ? withFeminineArticle(phrase, grammar)
      : phrase;
  });
}
