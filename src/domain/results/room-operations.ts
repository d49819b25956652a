import { excerpt } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Reply, ServerEvent } from '../../protocol/messages.js';
import { QUIZ_MODE, type RoomListing } from '../../protocol/rooms.js';
import { deckNameFor } from '../decks/deck-ids.js';
import type { Features } from '../features.js';
import type { ResultOperations } from './operations.js';
import type { MatchResult } from './result.js';
import { endedViews, summaryOf } from './room-summary.js';
import type { StoredRoom } from './stored-rooms.js';

export function roomOperations({ rooms, results }: Features, { saveResult }: ResultOperations) {
  const hosted = (user: string, code: string): StoredRoom => {
    const room = rooms.find(code);
    if (room?.host !== user) throw new QuizzleError('unknown-room', 'not-your-room', { code: excerpt(code) });
    return room;
  };
  const setRoomPhase = (code: string, phase: RoomListing['phase']): void => {
    const room = rooms.find(code);
    if (room) rooms.update(room, { phase });
  };

  return {
    setRoomPhase,

    /** Returns false if the code is taken. */
    addRoom(room: Pick<StoredRoom, 'code' | 'host' | 'settings' | 'openedAt'>): boolean {
      if (rooms.find(room.code)) return false;
      rooms.add({ ...room, phase: 'lobby', matches: [], players: 0 });
      return true;
    },

    /** `unsaved` is a result that could not be stored when its match ended. Without it, a quiz ends as of its draft. */
    endRoom(code: string, unsaved: MatchResult | null): void {
      const drafts = (rooms.find(code)?.matches.slice(-1) ?? []).filter((match) => !results.isFinal(match));
      for (const result of unsaved ? [unsaved] : results.whole(drafts)) saveResult(result);
      setRoomPhase(code, 'ended');
    },

    openRoomCodes: () => rooms.open.highest(),

    rooms(user: string, limit: number, offset: number): Reply<'rooms'> {
      const index = rooms.hostedBy(user);
      return { rooms: rooms.findAll(index.highest(limit, offset)).map(listingOf), total: index.size };
    },

    roomResults(user: string, code: string): Reply<'roomResults'> {
      const room = hosted(user, code);
      return { ...listingOf(room), summary: summaryOf(results.whole(room.matches)) };
    },

    /** The last view of a quiz that is no longer running, if that user or guest hosted it or played in it. */
    endedQuiz(account: string, code: string): ServerEvent<'room'> | null {
      const room = rooms.find(code);
      if (room?.settings.mode !== QUIZ_MODE) return null;
      const [result] = results.summaries(room.matches);
      return endedViews(room, result, () => summaryOf(results.whole(room.matches)))(account) ?? null;
    },

    deleteRoom(user: string, code: string): void {
      const room = hosted(user, code);
      if (room.phase !== 'ended') throw new QuizzleError('busy', 'room-still-open');
      rooms.delete(room);
    },
  };
}

function listingOf({ code, host, settings, phase, openedAt, players }: StoredRoom): RoomListing {
  const deck = settings.classic ? '' : deckNameFor(host, settings.deck);
  return { code, mode: settings.mode, phase, deck, openedAt: new Date(openedAt).toISOString(), players };
}
