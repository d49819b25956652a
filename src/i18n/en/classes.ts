/** Classes: the roster, cards and classmates. */
export const classes = {
  'tab.classes': 'Classes',
  'classes.yours': 'Your classes',
  'classes.none': 'You are in no class yet.',
  'classes.size': '{size, plural, one {# pupil} other {# pupils}}',
  'classes.archived': 'Archived',
  'classes.new': 'Teach a class',
  'classes.name': 'Name of the class',
  'classes.create': 'Create',
} as const;
