import type { Features } from '../features.js';
import { closedDeckOperations } from './closed-decks.js';
import { pupilOperations } from './pupil-operations.js';
import { assignmentResultOperations } from './result-operations.js';
import { teacherOperations } from './teacher-operations.js';

export function assignmentOperations(features: Features) {
  return {
    ...teacherOperations(features),
    ...assignmentResultOperations(features),
    ...pupilOperations(features),
    ...closedDeckOperations(features),
  };
}
