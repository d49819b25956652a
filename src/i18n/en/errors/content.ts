/** Errors about a word list or a map that cannot be read, and the texts that other errors quote. */
export const content = {
  'mode-title':
    '{mode, select, duel {Duel} connect4 {Connect Four} snake {Snake} tanks {Tanks} quiz {Quiz} other {{mode}}}',

  // Why a word is left out of a deck. Each is a clause that another message puts after a colon.
  'word-too-long': '"{text}" is over {most} characters',
  'word-misdecoded': '"{text}" holds a letter that was lost in decoding',
  'word-control-character': '"{text}" holds a control character',
  'word-without-letters': '"{text}" is not a word',
  'word-too-many-answers': '"{text}" has over {most} translations',
  'word-too-many-details': '"{text}" has over {most} forms or tags',
  'row-comment': 'a comment',
  'row-above-header': '"{text}" stands above the header',
  'row-rule': 'a dividing line',
  'row-front-matter': 'the settings of a Markdown page',
  'row-header': 'the header',
  'row-cloze': 'a cloze note, which holds no pair',
  'row-without-word': '"{text}" has no word',
  'row-heading': '"{text}" looks like a heading',
  'row-without-translation': '"{text}" has no translation',

  // "It" is the file. `option` is a flag in the terminal, and a field on the page.
  'file-unreadable': '{path}: {cause}',
  'file-missing': 'There is no such file.',
  'file-is-folder': 'It is a folder.',
  'list-too-large': 'It is over the limit of 10 MB.',
  'list-too-many-lines': 'It has over {most} lines.',
  'list-too-many-cells': 'It has over {most} cells. Save only the columns of the words.',
  'list-too-much-text': 'It holds over {most} characters. Save only the columns of the words.',
  'workbook-too-large':
    'It unpacks to over {most} MB. Copy the words to a new workbook, or save them as CSV.',
  'workbook-too-many-elements':
    'It has over {most} XML elements. Copy the words to a new workbook, or save them as CSV.',
  'workbook-too-many-texts':
    'Its sheets hold over {most} different texts. Copy the words to a new workbook, or save them as CSV.',
  'workbook-too-many-sheets': 'It has over {most} sheets.',
  'workbook-long-cell': 'It has a cell, or other data, of over {most} bytes in one piece.',
  'list-too-many-entries': 'A deck holds at most {most} entries.',
  'list-empty': 'It holds no words.',
  'list-all-skipped': 'It holds no words. Line {line}: {fault}.',
  'list-other-format': 'It is not a word list. Save it as .xlsx, CSV or plain text.',
  'list-named-format': `{format, select,
    ods {It is an OpenDocument spreadsheet (.ods). Open it, and save it as .xlsx or CSV.}
    xls {It is an old Excel workbook (.xls). Open it, and save it as .xlsx or CSV.}
    xlsb {It is a binary Excel workbook (.xlsb). Open it, and save it as .xlsx or CSV.}
    encrypted {It is an Office file with a password. Save a copy without one, as .xlsx or CSV.}
    iwork {It is a Numbers or Pages file. Export it as .xlsx, CSV or plain text.}
    pdf {It is a PDF, not a word list. Copy its words, and paste them into a spreadsheet or a text file.}
    picture {It is a picture, not a word list. Type its words into a spreadsheet or a text file.}
    pptx {It is a PowerPoint presentation (.pptx). Copy its words, and paste them into a spreadsheet or a text file.}
    odt {It is an OpenDocument text (.odt). Copy its table into a spreadsheet, or save it as plain text.}
    anki {It is an Anki package. Give it a name that ends in .apkg, and import it as a deck of your own.}
    rtf {It is a Rich Text document (.rtf). Copy its table into a spreadsheet, or save it as plain text.}
    other {It is a Word document (.{format}). Copy its table into a spreadsheet, or save it as plain text.}}`,
  'list-no-word-column': 'One column must hold the words.',
  'list-two-word-columns': 'Only one column can hold the words.',
  'list-needs-languages':
    'Its header does not name {missing, select, from {the language of the words. Give --from, as in --from {from}} to {the language of the translations. Give --to, as in --to {to}} other {its languages. Give --from and --to, as in --from {from} --to {to}}}.',
  'list-nul-bytes':
    'It holds NUL bytes, as text does not. Save it as .xlsx, CSV or plain text. If it is UTF-16, give {option} utf-16le.',
  'list-not-workbook': 'It is not an .xlsx workbook ({detail}). Save it as .xlsx, CSV or plain text.',
  'list-unknown-sheet': 'It has no sheet "{sheet}", only {sheets}.',
  'list-unknown-column': 'It has no column "{name}". Give a header\'s name, or a number from 1 to {width}.',
  'list-unknown-encoding': 'There is no encoding "{encoding}".',
  'list-open-quote': 'Line {line}: a quote is opened and not closed.',
  'list-long-line': 'Line {line}: it is over {most} bytes long.',

  'map-too-many-rows': 'The map, line {line}, column {column}: a map has only {height} rows.',
  'map-too-few-rows':
    'The map, line {line}, column {column}: the map ends after {rows, plural, one {# row} other {# rows}}, and needs {height}.',
  'map-unknown-cell':
    'The map, line {line}, column {column}: "{cell}" is neither "#" for a wall nor "." for floor.',
  'map-row-length':
    'The map, line {line}, column {column}: this row has {cells, plural, one {# cell} other {{cells} cells}}, and needs {width}.',
  'map-too-little-floor':
    'The map, line {line}, column {column}: {tanks} tanks need as many cells of floor, and there are {cells}.',
  'map-walled-off':
    'The map, line {line}, column {column}: this floor is walled off from the rest, so a tank there could not be reached.',
} as const;
