import { fold } from '../../base/text.js';
import { type IndexPage, OrderedIndex } from '../ordered-index.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import { anonymized, type MatchResult, type Participant, type ResultSummary, usersIn } from './result.js';
import {
  resultFrom,
  type StoredAnswers,
  type StoredSummary,
  storedAnswers,
  storedSummary,
  summaryFrom,
} from './result-format.js';

/** A quiz's result can have 1,000 players, so one transaction takes few. */
export const RESULTS_AT_ONCE = 10;

/** Each match's one stored result, and for each user the index of those that they played in. */
export class Results implements UserData {
  readonly #summaries: Table<StoredSummary>;
  readonly #answers: Table<StoredAnswers>;
  readonly #histories: Table<IndexPage>;

  constructor(records: Records) {
    this.#summaries = tableIn(records, 'result');
    this.#answers = tableIn(records, 'result-answers');
    this.#histories = tableIn(records, 'history');
  }

  /** The ids of a user's matches, by the time of their end. */
  historyOf(user: string): OrderedIndex {
    return new OrderedIndex(this.#histories, user);
  }

  /** Whether the match has ended and its result is stored, as opposed to nothing or a draft. */
  isFinal(match: string): boolean {
    const summary = this.#summaries.get(match);
    return summary !== undefined && !summary.isDraft;
  }

  /** Leaves out those that are not stored. */
  summaries(matches: string[]): ResultSummary[] {
    return this.#summaries
      .getAll(matches)
      .flatMap((stored, at) => (stored ? summaryFrom(matches[at] as string, stored) : []));
  }

  /** Leaves out those that are not stored. */
  whole(matches: string[]): MatchResult[] {
    const summaries = this.summaries(matches);
    const answers = this.#answers.getAll(summaries.map(({ match }) => match));
    return summaries.map((summary, at) => resultFrom(summary, answers[at] as StoredAnswers));
  }

  /** Stores a result in place of any earlier one, and puts it into its users' histories. */
  save(result: MatchResult, earlier?: ResultSummary): void {
    const { match, endedAt } = result;
    if (earlier) for (const user of usersIn(earlier)) this.historyOf(user).remove(earlier.endedAt, match);
    for (const user of usersIn(result)) this.historyOf(user).add(endedAt, match);
    this.#write(result);
  }

  saveDraft(result: MatchResult): void {
    this.#write(result, true);
  }

  /** For a room that is deleted. Its users keep the matches in their histories; what its guests typed goes. */
  releaseFromRoom(matches: string[]): void {
    const released = this.whole(matches).map(
      (result): MatchResult => ({ ...result, origin: { kind: 'room', code: '' } }),
    );
    this.#anonymize(released, ({ kind }) => kind === 'guest');
  }

  forgetPart(user: string): boolean {
    const history = this.historyOf(user);
    const { size } = history;
    if (size <= RESULTS_AT_ONCE) return false;
    const results = this.whole(history.highest(RESULTS_AT_ONCE));
    this.#removeFrom(results, user);
    for (const { endedAt, match } of results) history.remove(endedAt, match);
    return history.size < size;
  }

  forgetUser(user: string): void {
    const history = this.historyOf(user);
    this.#removeFrom(this.whole(history.highest()), user);
    history.clear();
  }

  #removeFrom(results: MatchResult[], user: string): void {
    // The index goes by the folded name, and the results by the name as it was registered.
    this.#anonymize(results, ({ account = '' }) => fold(account) === fold(user));
  }

  #anonymize(results: MatchResult[], isMeant: (participant: Participant) => boolean): void {
    for (const result of results) {
      const participants = result.participants.map((each) => (isMeant(each) ? anonymized(each) : each));
      this.#write({ ...result, participants }, this.isFinal(result.match) ? undefined : true);
    }
  }

  /** A result that neither a user nor a room holds is not kept. */
  #write(result: MatchResult, isDraft?: true): void {
    const { match, origin } = result;
    const isHeld = (origin.kind === 'room' && origin.code !== '') || (!isDraft && usersIn(result).length > 0);
    if (!isHeld && !this.#summaries.get(match)) return;
    this.#summaries.set(match, isHeld ? storedSummary(result, isDraft) : undefined);
    this.#answers.set(match, isHeld ? storedAnswers(result) : undefined);
  }
}
