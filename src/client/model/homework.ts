import type { OpenAssignment } from '../../protocol/assignments.js';
import type { SendRequest } from '../client.js';
import { PracticeModel } from './practice.js';

/** A sitting of homework. Only a typed answer counts, so it has no flashcards, no undo and no "I was right". */
export function homeworkSitting(
  request: SendRequest,
  { assignment, exercises = [] }: OpenAssignment,
  style: 'typed' | 'script' = 'typed',
): PracticeModel {
  return PracticeModel.start(
    {
      async answer({ word }, text) {
        const { left: _, ...ruling } = await request('answerHomework', { assignment, word, text });
        return ruling;
      },
    },
    exercises,
    { style, repeats: 'until-right' },
  );
}
