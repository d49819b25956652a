import { HOUR_MS } from '../../base/clock.js';
import { type Message, message } from '../../i18n/messages.js';
import { MAX_ANSWER_LENGTH, type Marked } from '../../protocol/messages.js';
import type { Daily, DailyReport, Today } from '../../protocol/requests/daily.js';
import type { SendRequest } from '../client.js';
import { Observable } from './observable.js';

const SQUARES = { right: '🟩', wrong: '🟥', skipped: '⬜' };

/** One player's daily challenge. The server keeps all of its state, so a new model goes on where the last one stood. */
export class DailyModel extends Observable {
  state: Daily;
  lastVerdict: (Marked & { word: string; typed: string }) | undefined;
  readonly #request: SendRequest;
  #isAnswering = false;

  constructor(request: SendRequest, state: Daily) {
    super();
    this.#request = request;
    this.state = state;
  }

  static async open(request: SendRequest, deck?: string): Promise<DailyModel> {
    return new DailyModel(request, await request('daily', { deck }));
  }

  get nextWords(): Message {
    return message('daily.next', { hours: Math.ceil(this.state.nextInMs / HOUR_MS) });
  }

  /** An empty text skips the word. Resolves to nothing while an earlier answer is on its way. */
  async answer(typed: string): Promise<Marked | undefined> {
    const { deck, date, question: asked } = this.state;
    if (!asked || this.#isAnswering) return undefined;
    const text = typed.slice(0, MAX_ANSWER_LENGTH);
    this.#isAnswering = true;
    try {
      const { question, ...verdict } = await this.#request('dailyAnswer', {
        deck,
        date,
        index: asked.index,
        text,
      });
      this.state = question
        ? { ...this.state, question, points: verdict.points }
        : await this.#request('daily', { deck, date });
      this.lastVerdict = { ...verdict, word: asked.word, typed: text };
      this.changed();
      return verdict;
    } finally {
      this.#isAnswering = false;
    }
  }
}

/** A result for a chat. It shows how each word went, but no word. */
export function shareLine({ deck, date, verdicts, players, seat = 0 }: DailyReport): Message {
  const squares = verdicts.map((verdict) => SQUARES[verdict]).join('');
  return message('daily.share', { deck, date, squares, points: players[seat]?.points ?? 0 });
}

/** What is waiting today. A line is absent if it has nothing to say. */
export function todayLines({ daily, due, challengers, streak, hasPlayed }: Today) {
  const [name = ''] = challengers;
  return {
    daily: message('today.daily', daily),
    due: due > 0 ? message('today.due', { due }) : undefined,
    challenges: name ? message('today.challenges', { name, count: challengers.length }) : undefined,
    streak: streak > 0 ? message(hasPlayed ? 'streak' : 'streak.at-risk', { streak }) : undefined,
  };
}
