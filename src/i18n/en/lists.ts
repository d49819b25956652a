/** What the list reader says of a list that it could read, and the preview. `option` is a flag in the terminal, and a field on the page. */
export const lists = {
  'note.unused-column': 'Column {column} ("{sample}", …) was not used; {option} gives it a role.',
  'note.further-columns': 'Only the first {most} columns were read.',
  'note.other-language': 'The header says "{name}", but that column is saved in the language "{language}".',
  'note.unlikely-language':
    'Column {column} seems to be in the language "{likely}", but is saved as "{language}".',
  'note.blocks': 'The list has blocks that stand side by side, so they were read one after the other.',
  'note.joined-lines':
    'Each word has its meaning on the next line, so those lines were read as one entry. If it has not, give {option} 1.',
  'note.mixed-languages':
    'Each line was read as a word to translate, but the list seems to have two languages. Write each pair as "chat = cat", or give {option} 2 if each meaning stands under its word and no line is missing.',
  'note.html-tables': 'Only the rows of its HTML tables were read.',
  'note.other-table':
    'The table on line {line} has another header, but was read with the columns of the first. If they differ, import it on its own.',
  'note.garbled':
    'Some letters look garbled in the file itself, as in the entry "{word}". Save it again from the original, as UTF-8.',
  'note.shortened':
    'A detail on line {line}{more, plural, =0 {} one { and # more line} other { and # more lines}} was too long or damaged, and is cut short or left out.',
  'note.numbered-column':
    'Column {column} ("{sample}", …) was taken for the words; if it only numbers them, give {option} {other}.',
  'note.repeats':
    '{count, plural, one {# row} other {{count} rows}} repeated a word; the translations were joined.',
  'note.same-words':
    'Words that are the same in both languages are never asked, unless the judging is strict: {words}{more, plural, =0 {} other { and {more} more}}.',
  'note.encoding': 'It was read as {encoding}; if letters look wrong, give {option}.',
  'note.other-sheets': 'Of the sheets {sheets}, only "{sheet}" was read; {option} picks another.',
  'note.formatted-cell':
    'Row {row} holds a date or a fraction, which is read as its value. To keep what the sheet shows, save it as CSV.',

  'preview.title': 'Check your list',
  'preview.reading': 'Reading the list…',
  'preview.check-languages': 'The list does not name its languages. Are these right?',
  'preview.choose-language': 'Choose…',
  'preview.needs-languages': 'Choose the language of the words and of the answers.',
  'preview.column': 'Column {number}',
  'preview.named-column': 'Column {number}: {name}',
  'preview.header': 'The first row names the columns',
  'preview.lines-per-card': 'Lines per card',
  'preview.joined-lines':
    'Each word has its meaning on the next line, so those lines were read as one entry.',
  'preview.mixed-languages':
    'Each line was read as a word to translate, but the list seems to have two languages. Write each pair as "chat = cat", or choose 2 lines per card if each meaning stands under its word and no line is missing.',
  'preview.role':
    '{role, select, word {Word} answer {Answer} forms {Forms} reading {Reading} example {Example} exampleTranslation {Translation of the example} note {Note} tags {Tags} other {Not used}}',
  'preview.accepts': 'Right answers: {answers}',
  'preview.labels': 'Need not be typed: {labels}',
  'preview.to-translate': 'To be translated',
  'preview.encoding':
    'The file was read as {encoding}. If letters look wrong, choose its languages, or name its encoding.',
  'preview.other-sheets': 'Only the sheet "{sheet}" is read.',
  'preview.encoding-field': '“Encoding”',
  'preview.more-remarks': 'And {count, number} more.',
  'preview.continue': 'Continue',
  'preview.unused-column': 'Column {column} ("{sample}", …) is not used.',
  'preview.numbered-column':
    'Column {column} ("{sample}", …) is taken for the words. If it only numbers them, choose “Not used” for it.',
  'list.export-anki': 'For Anki',
  'list.export-anki-name': 'For Anki: {name}',
} as const;
