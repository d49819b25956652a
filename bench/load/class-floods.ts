import { MAX_PUPILS } from '../../src/protocol/classes.js';
import { range } from '../harness/seed.js';

const CLASS = { class: 'Flooded' };
const PUPILS = range(MAX_PUPILS).map((at) => `Pupil ${at}`);
const PUPIL = { ...CLASS, name: 'Pupil 0' };
const one = <Payload>(payload: Payload) => [{ payloads: [payload] }];

/** They run in the order of the message table, so the class is made and filled before the rest use it. */
export const CLASS_FLOODS = {
  classes: one({}),
  createClass: one(CLASS),
  class: one(CLASS),
  addPupils: [{ payloads: [{ ...CLASS, pupils: PUPILS }], connections: 1, length: 3 }],
  resetPupil: one(PUPIL),
  renamePupil: one({ ...PUPIL, pupil: PUPIL.name }),
  movePupil: one({ ...PUPIL, to: CLASS.class }),
  removePupil: one(PUPIL),
  changeClass: one({ ...CLASS, joining: true }),
  deleteClass: one(CLASS),
  addTeacher: one(PUPIL),
  respondToClass: one({ ...CLASS, accept: false }),
  removeTeacher: one(PUPIL),
  classByCode: one({ code: 'UNKNOWN' }),
  joinClass: one({ code: 'UNKNOWN' }),
  leaveClass: one(CLASS),
  classmates: one(CLASS),
};
