/** Errors about decks, appeals, practice and translation. */
export const decks = {
  'no-such-deck': 'There is no deck named "{name}".',
  'bad-deck-name':
    '"{name}" cannot name a deck. A name has up to 60 letters, digits, spaces and _ . - \' ( ), and starts with a letter or digit.',
  'deck-name-in-use': 'You already have a deck named "{name}".',
  'deck-name-of-server': '"{name}" is a deck of the server. Pick another name.',
  'deck-of-another': '{deck} belongs to {owner}, not to you.',
  'deck-of-server': '{deck} belongs to the server, not to you.',
  'deck-closed': 'The answers of {deck} are closed to you until your duel, quiz or test is over.',
  'deck-has-no-levels': '{deck} has no levels.',
  'deck-too-small':
    '{deck} has only {words, plural, one {# word} other {# words}}{hasOthers, select, yes { to ask; the others are the same in both languages} other {}}.',
  'deck-too-large': 'A deck holds at most {entries} entries and {characters} characters.',
  'deck-empty': 'A deck needs at least one entry.',
  'bad-entry': 'Entry {number}: {fault}.',
  'word-untranslated': '"{word}" has no translation.',
  'word-not-in-deck': '{deck} does not ask "{word}".',
  'upload-out-of-step': 'No upload of that deck has reached entry {offset}. Start again at 0.',
  'too-many-imports': 'You can import {most} large decks at once. Try this one again.',
  'unknown-deck-code': 'No deck is shared under the code "{code}".',
  'deck-quota':
    'That would make {wanted} {what, select, decks {decks} entries {entries} characters {characters} addedDecks {added decks} other {entries of added decks}} in all, and a user may have {limit}. Delete a deck first.',

  'nothing-to-amend': 'You have no recent answer to "{word}" in practice.',
  'nothing-to-appeal': 'You have no recent wrong answer to "{word}".',
  'cannot-appeal': 'That cannot be appealed: {fault}.',
  'appeal-several-answers': '"{text}" is several answers',
  'appeal-already-listed': '"{text}" is on the list already',
  'appeal-word-itself': '"{text}" is the word itself',
  'appeal-no-room': '"{text}" has room for no more answers',
  'too-many-appeals': 'Too many appeals are waiting to be read. Try again when they have been.',
  'too-many-accepted':
    'At most {most, number} accepted appeals are kept, so none was settled. Reject some of the accepted ones first.',
  'unknown-appeal': 'There is no appeal {id}, so none was settled.',

  'cannot-draw': 'Could not draw {words, plural, one {# word} other {# words}} from {deck}: {cause}.',
  'cannot-translate': 'Could not translate "{word}": {cause}.',
  'translation-off': 'translation is turned off on this server',
  'translation-too-few': 'too few of its words have a translation',
  'translation-quota-spent': 'the translation service has had too many requests',
  'translation-pair-refused': 'the translation service does not translate from {from} to {to}',
  'translation-key-refused':
    "the translation service does not accept this server's key or email address, which its admin must set",
  'translation-busy': 'too many words are waiting for the translation service',
  'translation-down': 'the translation service is not working',
} as const;
