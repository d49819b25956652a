import assert from 'node:assert/strict';
import { seeded } from '../../src/base/random.js';
import { type Card, DEFAULT_WORDS, type EventPayload, type Verdict } from '../../src/protocol/messages.js';
import type { Client } from '../clients/client.js';
import { nameOf, range, scoreOf } from '../harness/seed.js';

export interface Habits {
  /** The pause before the answer to the question with this index. */
  pauseMs?(index: number): number;
  /** Called at each verdict, with the time at which the answer left. */
  onVerdict?(sentAt: number): void;
}

/** Plays one duel, from the invitation to both reports. */
export type PlayDuel = (habits?: Habits) => Promise<unknown>;

const SHARES = { right: 0.7, wrong: 0.2 };

/** Seven answers in ten are right, two are another card's, and one is skipped. */
class Answers {
  readonly #random = seeded(0.5);
  readonly #cards: Card[];
  readonly #byWord: Map<string, Card>;
  #guesses = 0;
  #luckyGuesses = 0;

  constructor(cards: Card[]) {
    this.#cards = cards;
    this.#byWord = new Map(cards.map((card) => [card.word, card]));
  }

  to(word: string): { text: string; meant: Verdict } {
    const roll = this.#random();
    if (roll < SHARES.right) return { text: this.#byWord.get(word)?.answers[0] ?? '', meant: 'right' };
    if (roll >= SHARES.right + SHARES.wrong) return { text: '', meant: 'skipped' };
    const other = this.#cards[Math.floor(this.#random() * this.#cards.length)];
    return { text: other?.answers[0] ?? '', meant: 'wrong' };
  }

  check(meant: Verdict, verdict: Verdict): void {
    if (meant === 'wrong') this.#guesses++;
    // Another card's answer is now and then a synonym.
    if (meant === 'wrong' && verdict === 'right')
      assert(++this.#luckyGuesses < 3 + this.#guesses / 20, 'Too many wrong answers were accepted.');
    else assert.equal(verdict, meant);
  }
}

/** Accepts every invitation, answers every question, and checks the verdicts and the report. */
class Duellist {
  readonly name: string;
  #score: number;
  #verdicts: Verdict[] = [];
  #points = 0;
  #habits: Habits = {};

  constructor(
    readonly client: Client,
    user: number,
    readonly answers: Answers,
  ) {
    this.name = nameOf(user);
    this.#score = scoreOf(user);
    client.on('invitation', ({ invitation }) =>
      client.send('respond', { invitation, accept: true }, () => {}),
    );
    client.on('matchCalledOff', ({ message }) => assert.fail(message));
    client.on('question', (question) => {
      const pauseMs = this.#habits.pauseMs?.(question.index);
      if (pauseMs) setTimeout(() => this.#answer(question), pauseMs);
      else this.#answer(question);
    });
  }

  async play(habits: Habits): Promise<void> {
    this.#habits = habits;
    this.#verdicts = [];
    const report = await new Promise<EventPayload<'matchEnded'>>((end) => this.client.on('matchEnded', end));
    const right = this.#verdicts.filter((verdict) => verdict === 'right').length;
    this.#score += this.#points;
    assert.equal(this.#verdicts.length, DEFAULT_WORDS);
    assert.equal(report.players.find(({ name }) => name === this.name)?.right, right);
    assert.equal(report.missed.length, DEFAULT_WORDS - right);
    assert.equal(report.score, this.#score);
  }

  async #answer({ match, index, word }: EventPayload<'question'>): Promise<void> {
    const { text, meant } = this.answers.to(word);
    const sentAt = performance.now();
    const { verdict, points } = await this.client.request('answer', { match, index, text });
    this.#habits.onVerdict?.(sentAt);
    this.answers.check(meant, verdict);
    this.#verdicts.push(verdict);
    this.#points = points;
  }
}

/** Pairs neighbours off. The clients are those of seeded users from `firstUser` on, who have not played yet. */
export function pairsOf(clients: Client[], cards: Card[], firstUser = 0): PlayDuel[] {
  const answers = new Answers(cards);
  const duellists = clients.map((client, at) => new Duellist(client, firstUser + at, answers));
  return range(duellists.length >> 1).map((pair) => {
    const [host, guest] = duellists.slice(2 * pair) as [Duellist, Duellist];
    return (habits = {}) =>
      Promise.all([
        host.play(habits),
        guest.play(habits),
        host.client.request('challenge', { name: guest.name }),
      ]);
  });
}
