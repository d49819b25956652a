import { MAX_ASSIGNMENT_WORDS, MAX_TITLE_LENGTH } from '../../protocol/assignments.js';
import { forwardOf } from '../../protocol/deck-names.js';
import type { Attempt } from '../../words/attempt.js';
import { withMovedPupils } from '../classes/classes.js';
import type { Features } from '../features.js';
import type { ResultOperations } from '../results/operations.js';
import { type MatchResult, userOf } from '../results/result.js';
import type { StoredRoom } from '../results/stored-rooms.js';
import type { Assignment } from './assignment.js';
import { blankPaper, type Paper, UNANSWERED, withAttempt } from './paper.js';

type Owners = Pick<Features, 'assignments' | 'classes' | 'decks' | 'rooms'>;

/** Adds to `saveResult` that a match in a class's room joins the class's results, in the same transaction. */
export function withLiveResults(operations: ResultOperations, owners: Owners): ResultOperations {
  return {
    ...operations,
    saveResult(result, hasLimits) {
      const saved = operations.saveResult(result, hasLimits);
      addLiveResult(owners, result);
      return saved;
    },
  };
}

/**
 * Takes a match of a class's room into the class's results. The room is one assignment of the kind `live`, to which
 * each game adds its new words. A word's first answer counts, so taking a match in again changes nothing.
 */
function addLiveResult({ assignments, classes, decks, rooms }: Owners, result: MatchResult): void {
  const room = result.origin.kind === 'room' ? rooms.find(result.origin.code) : undefined;
  if (!room?.forClass || result.cards.length === 0) return;
  const group = classes.find(room.forClass.id);
  const before = liveAssignmentOf({ assignments }, room);
  if (!group || group.archived || (!before && assignments.isFull(group.id))) return;

  const earlier = before ? assignments.cardsOf(before) : [];
  const known = new Set(earlier.map(({ word }) => word));
  const cards = [...earlier, ...result.cards.filter(({ word }) => !known.has(word))].slice(
    0,
    MAX_ASSIGNMENT_WORDS,
  );
  const { deck, from, to, letters, strict = false } = room.settings;
  const live: Assignment = {
    id: result.match,
    classId: group.id,
    kind: 'live',
    title: forwardOf(decks.nameFor(room.host, deck)).slice(0, MAX_TITLE_LENGTH),
    ...{ deck, from, to, letters, strict, due: room.forClass.day, dueAt: result.endedAt },
    ...before,
    words: cards.length,
  };
  if (before) assignments.extend(live, cards);
  else assignments.add(live, cards);
  rooms.update(room, { assignment: live.id });

  const places = new Map(cards.map(({ word }, place) => [word, place]));
  const played = new Map(result.participants.map((each) => [userOf(each), each]));
  const pupils = withMovedPupils(group).pupils.filter(({ name }) => !room.removed?.includes(name));
  const papers = assignments.papers.ofPupils(live, pupils);
  for (const [at, { name }] of pupils.entries()) {
    const [stored, own] = [papers[at] as Paper, played.get(name)];
    if (!own && stored.endedAt === undefined) continue;
    let paper = lengthened(stored, live);
    const unreached = own?.unreached.map((word): Attempt => ({ word, verdict: 'skipped' })) ?? [];
    for (const attempt of [...(own?.attempts ?? []), ...unreached]) {
      const place = places.get(attempt.word);
      if (place !== undefined && paper.marks[place] === UNANSWERED)
        paper = withAttempt(paper, place, attempt, result.endedAt);
    }
    assignments.papers.save(live, name, own ? { ...paper, endedAt: result.endedAt } : paper);
  }
}

/** The assignment that holds a room's results, from the first of them until a teacher deletes it. */
export function liveAssignmentOf(
  { assignments }: Pick<Owners, 'assignments'>,
  room: StoredRoom,
): Assignment | undefined {
  return room.assignment === undefined ? undefined : assignments.find(room.assignment);
}

function lengthened(paper: Paper, live: Assignment): Paper {
  const blank = blankPaper(live);
  const { length } = paper.marks;
  return {
    ...paper,
    marks: paper.marks + blank.marks.slice(length),
    typed: [...paper.typed, ...blank.typed.slice(length)],
  };
}
