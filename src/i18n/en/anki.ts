/** Importing an Anki package, and downloading one's own data. `names` lists decks or note types, each with its count. */
export const anki = {
  'anki.cloze': '{count, plural, one {# cloze note was} other {# cloze notes were}} left out.',
  'anki.occlusion':
    '{count, plural, one {# image occlusion note was} other {# image occlusion notes were}} left out.',
  'anki.pictures': '{count, plural, one {# picture was} other {# pictures were}} left out.',
  'anki.sounds': '{count, plural, one {# sound was} other {# sounds were}} left out.',
  'anki.other-decks':
    '{count, plural, one {# note in another deck was} other {# notes in other decks were}} left out: {names}.',
  'anki.other-note-types':
    '{count, plural, one {# note of another type was} other {# notes of other types were}} left out: {names}.',
  'anki.no-text': 'it has no text',
  'anki.reviews':
    'Its history has {forward, plural, one {# review} other {# reviews}} of the words, and {reverse, plural, =0 {none} other {#}} the other way round.',
  'anki.other-cards':
    '{count, plural, one {# review was} other {# reviews were}} left out, of cards that show neither the word nor its translation.',
  'anki.flags': 'To choose other notes, give --anki-deck NAME or --note-type NAME.',

  'anki.reading': 'Reading the package…',
  'anki.importing': 'Importing…',
  'anki.import': 'Import',
  'anki.deck': 'Anki deck',
  'anki.all-decks': 'All decks',
  'anki.note-types': 'Note types',
  'anki.part': '{name} ({count, number})',
  'anki.name': 'Name of the deck',
  'anki.name-help': 'If you have a deck of this name, it gains what is new.',
  'anki.imported':
    '“{deck}” has {added, plural, =0 {no new words} one {# new word} other {# new words}} and {reviews, plural, =0 {no new reviews} one {# new review} other {# new reviews}}.',
  'anki.untranslated':
    '{count, plural, one {# word has no translation, and was} other {# words have no translation, and were}} left out.',

  'download.title': 'Your data',
  'download.help': 'All your decks, answers and results, as plain files in one zip archive.',
  'download.start': 'Download my data',
  'download.running': 'Collecting your data…',
} as const;
