import { MAX_ASSIGNMENT_WORDS, MAX_CLASS_ASSIGNMENTS } from '../../src/protocol/assignments.js';
import { DUE, type HeavyClass } from './heavy-class.js';
import { LARGE_DECK } from './heavy-user.js';

const one = <Payload>(payload: Payload) => [{ payloads: [payload] }];

/** `assign` and `assignFailed` fill the class with assignments, which the floods after them then read. */
export function assignmentFloods({ class: id, assignment, pupil, word }: HeavyClass) {
  const [inClass, name] = [{ class: id }, 'Pupil 0'];
  return {
    assign: one({ ...inClass, ...DUE, deck: LARGE_DECK, last: MAX_ASSIGNMENT_WORDS }),
    assignFailed: one({ assignment, ...DUE }),
    changeAssignment: one({ assignment, ...DUE }),
    deleteAssignment: one({ assignment }),
    classAssignments: one({ ...inClass, limit: MAX_CLASS_ASSIGNMENTS }),
    assignmentResults: one({ assignment }),
    worksheet: one({ assignment }),
    releaseTest: one({ assignment }),
    overrule: [{ payloads: [true, false].map((right) => ({ assignment, name, word, right, all: true })) }],
    markBook: one(inClass),
    pupilTerm: one({ ...inClass, name }),
    homework: [{ payloads: [{}], user: pupil }],
    openAssignment: [{ payloads: [{ assignment }], user: pupil }],
  };
}
