import { shuffled } from '../../base/random.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Request } from '../../protocol/messages.js';
import type { SendRequest } from '../client.js';
import { localTime } from '../local-time.js';
import { type Judge, PracticeModel } from './practice.js';
import type { SittingOptions } from './practice-steps.js';

/** Takes answers into the user's own schedule. */
export function scheduleJudge(request: SendRequest, { strict, revision }: SittingOptions): Judge {
  return {
    answer: ({ deck, word }, text) => request('review', { deck, word, text, strict, revision }),
    grade: ({ deck, word }, rating) => request('grade', { deck, word, rating, revision }),
    undo: ({ deck, word }) => request('undoReview', { deck, word }),
    suspend: ({ deck, word }, stop) => request('suspend', { deck, word, stop }),
    async claim({ deck, word }, typed) {
      await request('claimReview', { deck, word, typed });
      // Not every answer can join a deck, but it counts for the learner all the same.
      return request('appeal', { deck, word, typed }).then(
        () => true,
        (error) => {
          if (!(error instanceof QuizzleError)) throw error;
          return false;
        },
      );
    },
  };
}

/** Asks the server for a sitting's words. There may be none. */
export async function startPractice(
  request: SendRequest,
  wanted: Request<'practice'>,
  { style, repeats }: SittingOptions,
): Promise<{ practice: PracticeModel; due: number; newLeft: number }> {
  const { all, missed, only, tag, strict } = wanted;
  const backs = style === 'flashcards' ? 'all' : 'new';
  const { exercises, due, newLeft } = await request('practice', { ...wanted, ...localTime(), backs });
  const revision = Boolean(all || missed || only) || tag !== undefined;
  const options = { style, repeats, strict, revision };
  // Revising a list in the same order each time would teach the order.
  const ordered = revision && repeats !== 'never' ? [...shuffled(exercises, Math.random)] : exercises;
  return { practice: PracticeModel.start(scheduleJudge(request, options), ordered, options), due, newLeft };
}
