import * as v from 'valibot';
import type { ReplayEvent } from '../events.js';
import type { ModeSummary } from '../games.js';
import type { Timers } from '../timers.js';
import {
  DEFAULT_HISTORY,
  type Empty,
  MAX_ANSWER_LENGTH,
  MAX_HISTORY,
  type Marked,
  type PastMatch,
  type Report,
  type WaitingMatch,
} from '../types.js';
import { request, shape } from './declare.js';
import { difficulty, flag, matchRequest, offset, text, turn, whole, yesOrNo } from './fields.js';

export const matches = {
  /**
   * Replies `{modes: [{mode, title, summary, mostPlayers, seconds, mostSeconds, timed, hasClassic, hasMap}]}`.
   */
  modes: request(82, {}, shape<{ modes: ModeSummary[] }>(), { retry: 'repeat' }),
  /** Replies `{match}`, once accepted. It takes a friend's `name`, or `bot: true` with a `difficulty` of `easy` (the default), `medium` or `hard`. */
  challenge: request(
    30,
    { name: v.optional(text()), bot: flag(false), difficulty, later: flag(false), ...matchRequest },
    shape<{ match: string }>(),
    { retry: 'match', lobby: 'afterWrites' },
  ),
  /** Replies `{}`. */
  respond: request(32, { invitation: text(), accept: yesOrNo }, shape<Empty>(), {
    retry: 'repeat',
    lobby: 'plain',
  }),
  /** Replies `{match}`, once paired. */
  quick: request(83, matchRequest, shape<{ match: string }>(), {
    cost: 5,
    retry: 'match',
    lobby: 'afterWrites',
  }),
  /** Replies `{}`; the `quick` gets `refused`. */
  cancelQuick: request(84, {}, shape<Empty>(), { retry: 'repeat', lobby: 'plain' }),
  /** Replies `{match}`, once accepted. */
  rematch: request(85, {}, shape<{ match: string }>(), {
    retry: 'match',
    lobby: 'afterWrites',
  }),
  /** Replies `{verdict, spelling?, answers, points}`. An empty `text` skips. */
  answer: request(42, { match: text(), index: turn, text: text(MAX_ANSWER_LENGTH) }, shape<Marked>(), {
    retry: 'repeat',
    lobby: 'direct',
  }),
  /** Replies `{}`, or as `answer` if `text` was judged. */
  move: request(
    86,
    { match: text(), move: text(), index: v.optional(turn), text: v.optional(text(MAX_ANSWER_LENGTH)) },
    shape<Marked | Empty>(),
    { lobby: 'direct' },
  ),
  /** Replies `{}`. */
  resign: request(44, { match: text() }, shape<Empty>(), { retry: 'repeat', lobby: 'plain' }),
  /** Replies `{}`. */
  pause: request(87, { match: text(), paused: flag(true) }, shape<Empty>(), {
    retry: 'repeat',
    lobby: 'plain',
  }),
  /**
   * Replies `{match?: {match, elapsedMs, pauseEndsInMs}, invitation?: {invitation, expiresInMs}, quiz?: {phase, index,
   * remainingMs}}`: where your countdowns stand now, since an event may have been read late.
   */
  timers: request(250, {}, shape<Timers>(), { retry: 'repeat', lobby: 'direct' }),
  /** Replies `{code, link}`. */
  share: request(88, { match: text() }, shape<{ code: string; link: string }>(), {
    retry: 'repeat',
    lobby: 'plain',
  }),
  /** Replies `{match}`. */
  watch: request(89, { code: text() }, shape<{ match: string }>(), { retry: 'repeat', lobby: 'plain' }),
  /** Replies `{}`. */
  unwatch: request(90, {}, shape<Empty>(), { retry: 'repeat', lobby: 'plain' }),
  /** Replies `{}`; that end of a challenge for later, or that `friendAdded`, has been seen. */
  dismiss: request(48, { match: v.optional(text()), friend: v.optional(text()) }, shape<Empty>(), {
    retry: 'repeat',
  }),
  /**
   * Replies `{matches: [{match, endedAt, mode, deck, rated, outcome, reason, seat, players}], total, waiting:
   * [{match, from, to, deck, expiresInMs}]}`; a classic game's `deck` is empty.
   */
  history: request(
    63,
    { limit: v.optional(whole(1, MAX_HISTORY), DEFAULT_HISTORY), offset },
    shape<{ matches: PastMatch[]; total: number; waiting: WaitingMatch[] }>(),
    { cost: 10, retry: 'repeat' },
  ),
  /** Replies the payload of that match's [`matchEnded`](#reports). */
  report: request(98, { match: text() }, shape<Report>(), { cost: 10, retry: 'repeat' }),
  /** Replies `{events}`. */
  replay: request(91, { match: text() }, shape<{ events: ReplayEvent[] }>(), {
    cost: 200,
    retry: 'repeat',
  }),
};
