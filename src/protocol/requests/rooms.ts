import * as v from 'valibot';
import { fieldFault } from '../field-fault.js';
import {
  type ClassRoom,
  DEFAULT_ROOMS,
  MAX_ROOM_SECONDS,
  ROOM_COMMANDS,
  ROOM_PHASES,
  type RoomAddress,
  type RoomListing,
  type RoomSummary,
} from '../rooms.js';
import { type Empty, MAX_ANSWER_LENGTH, MAX_HISTORY, MAX_WORDS } from '../types.js';
import { request, shape } from './declare.js';
import { flag, matchRequest, offset, text, whole } from './fields.js';
import { localTime } from './learning.js';

export const rooms = {
  /**
   * Replies `{code, link, class?}`. Without a `mode` it is a quiz, of 10 words with 20 `seconds` for each, which can
   * have `choices`. `classic`, `map` and `hostPlays` are for games. With `failedIn`, an assignment's id, the
   * quiz asks the words that its class fails. With that or `class`, the room is [for the class](rooms.md#a-room-for-a-class).
   * With `nicknames`, the server gives them out.
   */
  openRoom: request(
    64,
    {
      ...matchRequest,
      seconds: v.optional(whole(1, MAX_ROOM_SECONDS)),
      mode: v.optional(text()),
      choices: flag(false),
      hostPlays: flag(true),
      failedIn: v.optional(text()),
      class: v.optional(text()),
      nicknames: flag(false),
      ...localTime,
    },
    shape<RoomAddress>(),
    { cost: 20, lobby: 'afterWrites' },
  ),
  /** Replies `{rooms: [{code, class, mode}]}`: those that are open for the classes in which you are a pupil, the latest first. */
  classRooms: request(236, {}, shape<{ rooms: ClassRoom[] }>(), { serial: true, retry: 'repeat' }),
  /** Replies `{code, link, class?, nickname?}`; `nickname` is yours in a room that gives them out. */
  joinRoom: request(65, { code: text(), nickname: v.optional(text()) }, shape<RoomAddress>(), {
    retry: 'repeat',
    lobby: 'plain',
  }),
  /** Replies `{}`. In multiple choice, `text` is the choice's text. */
  answerInRoom: request(
    66,
    { index: whole(0, MAX_WORDS - 1), text: text(MAX_ANSWER_LENGTH) },
    shape<Empty>(),
    { retry: 'repeat', lobby: 'direct' },
  ),
  /**
   * Replies `{}`. `command` is one of the [host's controls](rooms.md#controls), and `name` is for `remove`. With the
   * `phase` and `index` of a quiz, `next` and `skip` do nothing once it has moved on. With a game's `match`, `end` ends only that.
   */
  runRoom: request(
    67,
    {
      command: v.picklist(
        ROOM_COMMANDS,
        fieldFault('field-not-a-choice', { choices: ROOM_COMMANDS.join(', ') }),
      ),
      name: v.optional(text()),
      phase: v.optional(
        v.picklist(ROOM_PHASES, fieldFault('field-not-a-choice', { choices: ROOM_PHASES.join(', ') })),
      ),
      index: v.optional(whole(0, MAX_WORDS - 1)),
      match: v.optional(text()),
    },
    shape<Empty>(),
    { lobby: 'plain' },
  ),
  /** Replies `{}`. */
  leaveRoom: request(68, {}, shape<Empty>(), { lobby: 'plain' }),
  /**
   * Replies `{rooms: [{code, mode, phase, deck, openedAt, players}], total}`: those that you host or have
   * hosted, the latest first.
   */
  rooms: request(
    99,
    { limit: v.optional(whole(1, MAX_HISTORY), DEFAULT_ROOMS), offset },
    shape<{ rooms: RoomListing[]; total: number }>(),
    { cost: 10, retry: 'repeat' },
  ),
  /** Replies the room's item of `rooms`, with its [`summary`](#rooms) so far; for its host. */
  roomResults: request(100, { code: text() }, shape<RoomListing & { summary: RoomSummary }>(), {
    cost: 200,
    retry: 'repeat',
  }),
  /** Replies `{}`; deletes a room that has ended, with its results. */
  deleteRoom: request(101, { code: text() }, shape<Empty>(), { cost: 200 }),
};
