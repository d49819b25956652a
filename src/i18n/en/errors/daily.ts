/** Errors about the daily challenge. */
export const daily = {
  'daily-not-open': 'The daily challenge of "{date}" is not open. Start today\'s.',
  'too-many-dailies': 'At most {most} decks can have a daily challenge in two days.',
} as const;
