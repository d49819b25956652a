/** What the list reader says of a list that it could read. `option` is a flag in the terminal, and a field on the page. */
export const lists = {
  'note.unused-column': 'Column {column} ("{sample}", …) was not used; {option} picks the columns.',
  'note.numbered-column':
    'Column {column} ("{sample}", …) was taken for the words; if it only numbers them, give {option} {other}.',
  'note.repeats':
    '{count, plural, one {# row} other {{count} rows}} repeated a word; the translations were joined.',
  'note.same-words':
    'Words that translate to themselves are kept but never asked: "{word}"{more, plural, =0 {} other { and {more} more}}.',
  'note.encoding': 'It was read as {encoding}; if letters look wrong, give {option}.',
  'note.other-sheets': 'Of the sheets {sheets}, only "{sheet}" was read; {option} picks another.',
  'note.formatted-cell':
    'Row {row} holds a date or a fraction, which is read as its value. To keep what the sheet shows, save it as CSV.',
} as const;
