import * as v from 'valibot';
import { fieldFault } from '../field-fault.js';
import { type HeadToHead, STANDINGS_BY, type Standings } from '../ratings.js';
import { request, shape } from './declare.js';
import { flag } from './fields.js';

export const ratings = {
  /**
   * Replies `{ranking: [{name, score, rating, provisional, week}]}`, [ordered](ratings.md#tables) `by` `rating` or
   * `week`; `all` gives the top 20, `you` with a `place` if you have one, and `players`.
   */
  standings: request(
    105,
    {
      by: v.optional(
        v.picklist(STANDINGS_BY, fieldFault('field-not-a-choice', { choices: STANDINGS_BY.join(', ') })),
        'rating',
      ),
      all: flag(false),
    },
    shape<Standings>(),
    { cost: 5, retry: 'repeat' },
  ),
  /** Replies `{records: [{name, won, lost, drawn}]}`: yours against each friend whom you have played. */
  records: request(106, {}, shape<{ records: ({ name: string } & HeadToHead)[] }>(), {
    cost: 2,
    retry: 'repeat',
  }),
};
