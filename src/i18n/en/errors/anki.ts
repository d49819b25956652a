/** Errors about an Anki package and its reviews. "It" is the file. */
export const anki = {
  'anki-bad-zip': 'It is damaged, or not an Anki package ({detail}). Export it from Anki again.',
  'anki-no-collection': 'It is not an Anki package: it holds no collection.',
  'anki-bad-zstd': 'It is damaged: its collection cannot be unpacked. Export it from Anki again.',
  'anki-not-database': 'It is damaged: its collection is not a database. Export it from Anki again.',
  'anki-cut-short': 'It is damaged: its collection is cut short. Export it from Anki again.',
  'anki-bad-database': 'It is damaged: its collection cannot be read ({detail}). Export it from Anki again.',
  'anki-missing-table': 'It is damaged: its collection has no table "{table}". Export it from Anki again.',
  'anki-not-table':
    'It is damaged: "{table}" in its collection is not a plain table. Export it from Anki again.',
  'anki-bad-note-types': 'It is damaged: its note types or decks cannot be read. Export it from Anki again.',
  'anki-too-large':
    'It is too large: its collection unpacks past the limit of {most} MB. Export one deck at a time.',
  'anki-too-many-files': 'It holds over {most, number} files. Export it without its media.',
  'anki-too-many-rows': 'Its table "{table}" has over {most, number} rows. Export one deck at a time.',
  'anki-too-many-notes': 'The chosen decks have over {most, number} notes. Choose a smaller deck.',
  'anki-too-many-note-types': 'The chosen decks have over {most, number} note types. Choose fewer.',
  'anki-no-notes': 'It holds no notes.',
  'anki-only-cloze':
    'It holds only {count, plural, one {# cloze or image occlusion note} other {# cloze or image occlusion notes}}, and no word with its translation.',
  'anki-unknown-deck': 'It has no deck "{name}" with words in it, only {names}.',
  'anki-unknown-note-type': 'The chosen decks have no note type "{name}" with words in it, only {names}.',
  'anki-other-languages':
    'You have a deck "{deck}" from {from} to {to}. Give it those languages to add to it, or choose another name.',
  'anki-flags-without-package': '--anki-deck and --note-type are only for an .apkg or .colpkg file.',
  'reviews-not-own-deck': 'Reviews can be imported only into a deck of your own.',
  'reviews-quota': 'You have over {most, number} reviews, and cannot import more.',
} as const;
