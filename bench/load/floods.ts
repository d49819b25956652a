import { batchesOf } from '../../src/client/batches.js';
import { MAX_GUEST_REQUEST_BYTES } from '../../src/protocol/frame.js';
import {
  MAX_CHECKS,
  MAX_HISTORY,
  MAX_PRACTICE_WORDS,
  MAX_WORDS,
  REQUESTS,
  type Request,
  type RequestName,
} from '../../src/protocol/messages.js';
import { attemptsAt } from '../breadth/world.js';
import { DECK } from '../harness/product.js';
import { nameOf, PASSWORD, range, tokenOf } from '../harness/seed.js';
import { assignmentFloods } from './assignment-floods.js';
import { CLASS_FLOODS } from './class-floods.js';
import { type Belongings, DENSE_CARDS, DENSE_DECK, LARGE_CARDS, LARGE_DECK, uploadOf } from './heavy-user.js';

/** One request, sent without end on many connections of one sender. */
export interface Flood<Name extends RequestName = RequestName> {
  name: Name;
  /** Each connection sends these in turn. */
  payloads: Request<Name>[];
  /** What tells it from another flood of the same request. */
  note?: string;
  /** The seeded user who sends it, if that is not the heavy user. `null` sends it without a login. */
  user?: number | null;
  connections?: number;
  /** How many times the usual length it needs to reach its heaviest work. */
  length?: number;
}

type CostlyRequest = {
  [Name in RequestName]: (typeof REQUESTS)[Name]['traits'] extends { cost: number } ? Name : never;
}[RequestName];
type Floods = { [Name in RequestName]: Omit<Flood<Name>, 'name'>[] };

/** The compiler asks for the heaviest use of each request that has a `cost`. Any other may be left to `plainPayload`. */
function heaviest({
  user,
  room,
  match,
  code,
  appeals,
  cards,
  group,
}: Belongings): Pick<Floods, CostlyRequest> & Partial<Floods> {
  const one = <Payload>(payload: Payload) => [{ payloads: [payload] }];
  const checks = (deck: string, entries: typeof cards, frameBytes?: number) =>
    batchesOf(attemptsAt(entries), MAX_CHECKS, frameBytes).map((answers) => ({ deck, answers }));
  const missed = DENSE_CARDS.map(({ word }) => ({ word, answers: ['something else'] }));
  const terms = { deck: LARGE_DECK, words: MAX_WORDS };
  return {
    ...CLASS_FLOODS,
    ...assignmentFloods(group),
    decks: one({}),
    deck: [
      { payloads: [{ deck: LARGE_DECK }, { deck: DENSE_DECK }] },
      { payloads: [{ deck: DECK }], user: null },
    ],
    check: [
      { payloads: checks(LARGE_DECK, LARGE_CARDS), note: 'large deck' },
      { payloads: checks(DENSE_DECK, missed), note: 'long entries' },
      { payloads: checks(DECK, cards, MAX_GUEST_REQUEST_BYTES), user: null },
    ],
    importDeck: [
      { payloads: uploadOf('copy', LARGE_CARDS), note: 'large deck', connections: 1, length: 3 },
      { payloads: uploadOf('dense copy', DENSE_CARDS), note: 'long entries', connections: 4, length: 2 },
    ],
    importReviews: [
      {
        payloads: batchesOf(
          LARGE_CARDS.slice(0, 5000).map(({ word }) => ({
            word,
            reviews: range(10).map((day) => [(day + 1) * 86_400_000, 3] as [number, 3]),
          })),
        ).map((words) => ({ deck: LARGE_DECK, words })),
      },
    ],
    pastAnswers: one({}),
    pastResults: one({}),
    deleteDeck: one({ deck: 'copy' }),
    addDeck: one({ code }),
    appeal: one({ word: 'never asked' }),
    appeals: one({}),
    myAppeals: one({}),
    waitingAppeals: one({}),
    settleAppeals: one({ ids: appeals, accept: true }),
    practice: [
      { payloads: [{ words: MAX_PRACTICE_WORDS }] },
      { payloads: [{ deck: `${DENSE_DECK}:reverse`, all: true, backs: 'new' }], note: 'long entries' },
    ],
    undoReview: one({ deck: LARGE_DECK, word: 'never asked' }),
    claimReview: one({ deck: LARGE_DECK, word: 'never asked', typed: 'anything' }),
    suspend: one({ deck: LARGE_DECK, word: 'never asked' }),
    suspended: one({}),
    tags: one({ deck: LARGE_DECK }),
    progress: one({ timeZone: 'Europe/Rome' }),
    review: [
      { payloads: DENSE_CARDS.map(({ word }) => ({ deck: DENSE_DECK, word, text: 'something else' })) },
    ],
    stats: one({ timeZone: 'Europe/Rome' }),
    daily: one({ deck: DENSE_DECK }),
    today: one({ timeZone: 'Europe/Rome' }),
    standings: [{ payloads: [{ by: 'rating' }, { by: 'week', all: true }] }],
    records: one({}),
    challenge: one({ ...terms, bot: true }),
    quick: one(terms),
    history: one({ limit: MAX_HISTORY }),
    report: one({ match }),
    replay: one({ match }),
    openRoom: [
      { payloads: [{ ...terms, choices: true }], note: 'large deck' },
      { payloads: [{ ...terms, deck: DENSE_DECK, choices: true }], note: 'long entries' },
    ],
    joinRoom: one({ code: room }),
    rooms: one({ limit: MAX_HISTORY }),
    roomResults: one({ code: room }),
    deleteRoom: one({ code: room }),
    resume: one({ token: tokenOf(user), online: true }),
    // These would end the heavy user's login.
    login: [{ payloads: [{ name: nameOf(user + 1), password: PASSWORD, online: false }], user: null }],
    logout: [{ payloads: [{}], user: user + 2 }],
  };
}

/** Fills each field that a request needs with a plain value of its type. */
function plainPayload(name: RequestName): object {
  const values: Record<string, unknown> = { string: 'en', number: 0, boolean: true, array: [] };
  const fields: Record<string, { type: string; options?: unknown }> = REQUESTS[name].schema.entries;
  return Object.fromEntries(
    Object.entries(fields).map(([field, { type, options }]) => [
      field,
      Array.isArray(options) ? options[0] : values[type],
    ]),
  );
}

/** At least one flood for each request in the message table. Those that delete what others use come last. */
export function floodsOf(belongings: Belongings): Flood[] {
  const special: Partial<Floods> = heaviest(belongings);
  const names = Object.keys(REQUESTS) as RequestName[];
  return names
    .sort((a, b) => Number(a.startsWith('delete')) - Number(b.startsWith('delete')))
    .flatMap((name) =>
      (special[name] ?? [{ payloads: [plainPayload(name)] }]).map(
        (flood) => ({ name, user: belongings.user, ...flood }) as Flood,
      ),
    );
}
