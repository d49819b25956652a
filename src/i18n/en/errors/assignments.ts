/** Errors about homework and tests. */
export const assignments = {
  'no-such-assignment': 'You have no assignment "{id}".',
  'pupils-only': 'This work is for the pupils of {name}.',
  'bad-due-date': '"{due}" is not a date. Write it like 2027-03-01.',
  'assignment-empty': 'That part of the deck has no word to ask.',
  'assignment-too-long':
    'That is {words, number} words, and an assignment can have {most, number}. Choose a part of the deck.',
  'assignment-too-large': 'Those cards hold more than {most, number} characters. Choose a part of the deck.',
  'too-many-assignments': 'A class can have {most, number} assignments. Delete an old one first.',
  'word-not-in-part': '"{word}" is not in that part of the deck.',
  'word-not-assigned': '"{word}" is not one of this assignment\'s words.',
  'other-kind-of-assignment':
    '{kind, select, test {That is a test, not homework.} other {That is homework, not a test.}}',
  'time-limit-needs-test': 'Only a test can have a time limit.',
  'extra-time-needs-limit': 'Extra time needs a test with a time limit.',
  'test-not-started': 'You have not started this test.',
  'test-word-not-asked': 'The test is not asking you for "{word}".',
  'test-not-released': 'That would show the class the answers. Release the test first.',
  'game-before-test':
    'You are still in a game or a room with these words. Start the test when the game is over, or you have left the room.',
  'test-over': 'The test is over, so that answer did not count.',
  'nothing-to-overrule': '{name} typed nothing for "{word}".',
  'too-many-rulings':
    'You can overrule {most, number} answers for everyone. Overrule this one for each pupil.',
  'no-failed-words': 'Nobody has missed a word of this assignment.',
  'failed-words-need-quiz': "A class's failed words can only be played as a quiz.",
  'rival-sits-test': '{name} cannot play on this deck just now.',
  'translation-closed': 'You cannot have words translated until you have finished your test.',
  'marks-csv-for-class': '--csv saves the marks of the whole class, so leave out the name.',
  'deck-of-class': '"{deck}" is here because your class has work on it, so it stays.',
} as const;
