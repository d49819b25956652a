import { MAX_ASSIGNMENT_WORDS, MAX_CLASS_ASSIGNMENTS } from '../../src/protocol/assignments.js';
import { LARGE_DECK } from './heavy-user.js';

const CLASS = { class: 'Flooded' };
const DUE = { due: '2030-01-01', timeZone: 'Europe/Rome' };
/** The server picks an assignment's id, so the requests that take one are measured as refusals. */
const UNKNOWN = { assignment: 'unknown' };
const one = <Payload>(payload: Payload) => [{ payloads: [payload] }];

/** They follow the floods that make the class and fill it. */
export const ASSIGNMENT_FLOODS = {
  assign: one({ ...CLASS, ...DUE, deck: LARGE_DECK, last: MAX_ASSIGNMENT_WORDS }),
  assignFailed: one({ ...UNKNOWN, ...DUE }),
  changeAssignment: one({ ...UNKNOWN, ...DUE }),
  deleteAssignment: one(UNKNOWN),
  classAssignments: one({ ...CLASS, limit: MAX_CLASS_ASSIGNMENTS }),
  assignmentResults: one(UNKNOWN),
  worksheet: one(UNKNOWN),
  releaseTest: one(UNKNOWN),
  overrule: one({ ...UNKNOWN, name: 'Pupil 1', word: 'word', right: true }),
  markBook: one(CLASS),
  pupilTerm: one({ ...CLASS, name: 'Pupil 1' }),
  homework: one({}),
  openAssignment: one(UNKNOWN),
};
