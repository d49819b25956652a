export const invitations = {
  'challenge-cancelled': '{name} took the challenge back.',
} as const;
