import type { Card } from '../protocol/messages.js';
import { workOf } from './answer-keys.js';
import { addTo } from './deck.js';
import { type Languages, languageOf } from './languages.js';
import { answersOf, entriesOf } from './notation/shown.js';
import { coreOf } from './spelling.js';

/** Bounds the work on a card of any size. Its first answers are its usual ones. */
const COMPARED_WORK = 1000;

/** Finds the answers that some cards show to mean the same as another card's. */
export class Synonyms {
  /** The cores of each card's answers, by each of those, and by each core of its word. */
  readonly #byAnswer = new Map<string, Set<string>[]>();
  readonly #byWord = new Map<string, Set<string>[]>();

  constructor(readonly languages: Languages) {}

  add(card: Card): void {
    const { words, answers } = this.#coresOf(card);
    for (const core of words) addTo(this.#byWord, core, answers);
    for (const core of answers) addTo(this.#byAnswer, core, answers);
  }

  /** Tells whether a text is an answer of a card that has this card's word, or one of its answers. */
  testFor(card: Card): (text: string) => boolean {
    const { words, answers } = this.#coresOf(card);
    const related = new Set([
      ...[...words].flatMap((core) => this.#byWord.get(core) ?? []),
      ...[...answers].flatMap((core) => this.#byAnswer.get(core) ?? []),
    ]);
    return (text) => {
      const cores = [...coresOf([text], this.languages.to)];
      return [...related].some((each) => cores.some((core) => each.has(core)));
    };
  }

  #coresOf(card: Card): { words: Set<string>; answers: Set<string> } {
    const { from, to } = this.languages;
    let work = 0;
    const answers = answersOf(card, to).filter((answer, at) => {
      work += workOf(answer);
      return at === 0 || work <= COMPARED_WORK;
    });
    return { words: coresOf([card.word], from), answers: coresOf(answers, to) };
  }
}

function coresOf(texts: string[], code: string): Set<string> {
  const language = languageOf(code);
  const entries = texts.flatMap((text) => entriesOf(text, code));
  return new Set(entries.map(({ variants }) => coreOf(variants[0] as string, language)));
}
