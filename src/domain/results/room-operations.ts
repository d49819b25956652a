import { excerpt } from '../../base/text.js';
import { inSteps, step, type Work } from '../../base/work.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Reply, ServerEvent } from '../../protocol/messages.js';
import { Encoded } from '../../protocol/payload.js';
import { QUIZ_MODE, type RoomListing } from '../../protocol/rooms.js';
import { checkOpen } from '../assignments/closed-decks.js';
import { liveAssignmentOf } from '../assignments/live-results.js';
import type { Features } from '../features.js';
import type { ResultOperations } from './operations.js';
import type { MatchResult } from './result.js';
import { RESULTS_AT_ONCE } from './results.js';
import { endedViews, summarizing } from './room-summary.js';
import type { RoomTerms, StoredRoom } from './stored-rooms.js';

const ROOMS_AT_ONCE = 100;

export function roomOperations(features: Features, { saveResult }: ResultOperations) {
  const { decks, rooms, results } = features;
  const hosted = (user: string, code: string): StoredRoom => {
    const room = rooms.find(code);
    if (room?.host !== user) throw new QuizzleError('unknown-room', 'not-your-room', { code: excerpt(code) });
    return room;
  };

  function listingOf({ code, host, settings, phase, openedAt, players }: StoredRoom): RoomListing {
    const deck = settings.classic ? '' : decks.nameFor(host, settings.deck);
    return { code, mode: settings.mode, phase, deck, openedAt: new Date(openedAt).toISOString(), players };
  }
  const setRoomPhase = (code: string, phase: RoomListing['phase']): void => {
    const room = rooms.find(code);
    if (room) rooms.update(room, { phase });
  };

  return {
    setRoomPhase,

    /** Returns false if the code is taken. */
    addRoom(room: RoomTerms): boolean {
      if (rooms.find(room.code)) return false;
      if (room.forClass) features.classRooms.add(room.forClass.id, room.code);
      rooms.add({ ...room, phase: 'lobby', matches: [], players: 0 });
      return true;
    },

    /** `unsaved` is a result that could not be stored when its match ended. Without it, a quiz ends as of its draft. */
    endRoom(code: string, unsaved: MatchResult | null): void {
      const drafts = (rooms.find(code)?.matches.slice(-1) ?? []).filter((match) => !results.isFinal(match));
      for (const result of unsaved ? [unsaved] : results.whole(drafts)) saveResult(result);
      setRoomPhase(code, 'ended');
    },

    /** The games stay in their players' own histories. */
    removeFromResults(code: string, account: string): void {
      const room = rooms.find(code);
      if (!room) return;
      rooms.update(room, { removed: [...(room.removed ?? []), account] });
      const live = liveAssignmentOf(features, room);
      if (live) features.assignments.papers.delete([live.id], [account]);
    },

    openRoomCodes: () => rooms.open.highest(),

    *rooms(user: string, limit: number, offset: number): Work<Reply<'rooms'>> {
      const index = rooms.hostedBy(user);
      const { codes, total } = yield* step(() => ({
        codes: index.highest(limit, offset),
        total: index.size,
      }));
      return {
        rooms: yield* inSteps(codes, ROOMS_AT_ONCE, (some) => rooms.findAll(some).map(listingOf)),
        total,
      };
    },

    *roomResults(user: string, code: string, now: number): Work<Encoded<Reply<'roomResults'>>> {
      const room = yield* step(() => hosted(user, code));
      if (!room.settings.classic) yield* step(() => checkOpen(features, { user, now }, room.settings.deck));
      const played = yield* inSteps(room.matches, RESULTS_AT_ONCE, (some) => results.whole(some));
      const listing = yield* step(() => listingOf(room));
      return new Encoded(JSON.stringify({ ...listing, summary: yield* summarizing(played, room.removed) }));
    },

    /** The last view of a quiz that is no longer running, if that user or guest hosted it or played in it. */
    *endedQuiz(account: string, code: string, now: number): Work<ServerEvent<'room'> | null> {
      const room = yield* step(() => rooms.find(code));
      if (room?.settings.mode !== QUIZ_MODE) return null;
      yield* step(() => checkOpen(features, { user: account, now }, room.settings.deck));
      const [result] = yield* step(() => results.summaries(room.matches));
      const played = account === room.host ? yield* step(() => results.whole(room.matches)) : [];
      const summary = yield* summarizing(played);
      return endedViews(room, result, () => summary)(account) ?? null;
    },

    *deleteRoom(user: string, code: string): Work {
      const deletePart = () => {
        const room = hosted(user, code);
        if (room.phase !== 'ended') throw new QuizzleError('busy', 'room-still-open');
        return rooms.deletePart(room);
      };
      while (!(yield* step(deletePart)));
    },
  };
}
