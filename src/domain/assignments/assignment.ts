import type { AssignmentKind, AssignmentSummary } from '../../protocol/assignments.js';
import type { Languages } from '../../words/languages.js';

export interface Assignment extends Languages {
  id: string;
  classId: string;
  kind: AssignmentKind;
  title: string;
  /** The id of the deck, in the direction that is asked. The deck itself may have changed or gone since. */
  deck: string;
  /** The key under which the deck is lent to the class. See `LentDecks`. */
  loan?: string;
  letters: string;
  words: number;
  strict: boolean;
  due: string;
  /** The first moment that is late. */
  dueAt: number;
  /** Absent for what was played in a room. */
  setAt?: number;
  minutes?: number;
  releasedAt?: number;
}

/** Whether the class may see the answers: those of homework always, and those of a test once it is released. */
export function showsAnswers({ kind, releasedAt }: Assignment): boolean {
  return kind !== 'test' || releasedAt !== undefined;
}

/** `deck` is the deck's name for whoever reads it. */
export function summaryOf(assignment: Assignment, className: string, deck: string): AssignmentSummary {
  const { id, kind, title, from, to, due, words, strict, minutes } = assignment;
  const released = kind === 'test' ? showsAnswers(assignment) : undefined;
  return {
    assignment: id,
    class: className,
    kind,
    title,
    deck,
    from,
    to,
    due,
    words,
    strict,
    minutes,
    released,
  };
}
