import type { Empty } from '../types.js';
import { request, shape } from './declare.js';

export const invitations = {
  /** Replies `{}`. If your invitation is still unanswered, it is withdrawn, and its `challenge` or `rematch` gets `refused`. */
  cancelChallenge: request(110, {}, shape<Empty>(), { retry: 'repeat', lobby: 'plain' }),
};
