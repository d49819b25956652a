import { expect, test } from 'vitest';
import { rosterOfBytes } from '../../src/words/roster/read.js';
import { sortOutNames } from '../../src/words/roster/real-names.js';

const read = (text, options = {}) => rosterOfBytes(Buffer.from(text), options);
const BOTH = ['Anna Rossi', 'Luca De Neri'];

test.each([
  ['Anna Rossi\n\nLuca De Neri\n', BOTH],
  ['1. Anna Rossi\n2) Luca De Neri', BOTH],
  ['Class 7B\nAnna Rossi (03.04.2014)\nLuca De Neri luca@example.org\nTotal: 2', BOTH],
  ['Anna\tRossi\t7B\nLuca\tDe Neri\t7B', BOTH],
  ['1,Anna Rossi,2014-03-04,Milano\n2,Luca De Neri,2013-12-01,Roma', BOTH],
  ['f;Anna;Rossi\nm;Luca;De Neri', BOTH],
  ['Anna,Rossi,Student\nLuca,De Neri,Student', BOTH],
  ['Pupils,\nName,Born\nAnna Rossi,2014\nName,Born\nLuca De Neri,2013', BOTH],
  ['Name\nAnna Rossi\nLuca De Neri', BOTH],
  ['Student ID,Last name,First name,Parent name\n17,Rossi,Anna,Eva Rossi\n18,De Neri,Luca,Ugo De Neri', BOTH],
  ["Pupil's name,Username\nAnna Rossi,arossi\nLuca De Neri,lneri", BOTH],
  [
    'Klassenliste 7b;;;\nNr.;Name;Vorname;Geburtsdatum\n1;Rossi;Anna;03.04.2014\n2;De Neri;Luca;01.12.2013',
    BOTH,
  ],
  ["Nom de l'élève;Prénom;Né(e) le\nRossi;Anna;03/04/2014\nDe Neri;Luca;01/12/2013", BOTH],
  ['Primer apellido,Segundo apellido,Nombre\nRossi,,Anna\nDe,Neri,Luca', BOTH],
  ['N.;Cognome;Nome;Sesso\n1;Rossi;Anna;F\n2;De Neri;Luca;M', BOTH],
  ['Rossi, Anna\nDe Neri, Luca', ['Rossi, Anna', 'De Neri, Luca']],
  ['Name, Vorname\nRossi, Anna\nDe Neri, Luca', BOTH],
  ['Name\nRossi, Anna\nDe Neri, Luca', ['Rossi, Anna', 'De Neri, Luca']],
  ['Apellidos y nombre,Curso\n"Rossi, Anna",1A\n"De Neri, Luca",1A', ['Rossi, Anna', 'De Neri, Luca']],
  ['Anna Rossi, Luca De Neri, Mia', [...BOTH, 'Mia']],
  ['Mia\nMia\n李明\nAnne-Marie O’Neil', ['Mia', 'Mia', '李明', 'Anne-Marie O’Neil']],
  ['Anna Rossi\nEva Child\nLuca De Neri', ['Anna Rossi', 'Eva Child', 'Luca De Neri']],
])('reads the names of %j', async (text, names) => {
  expect((await read(text)).names).toEqual(names);
});

test("reads Excel's encodings", async () => {
  const text = 'Vorname;Nachname\r\nJürgen;Groß\r\nZoé;Müller\r\n';
  for (const bytes of [Buffer.from(text, 'latin1'), Buffer.from(`\uFEFF${text}`, 'utf16le')])
    expect((await rosterOfBytes(bytes)).names).toEqual(['Jürgen Groß', 'Zoé Müller']);
});

test('says what it left out, and takes other columns on request', async () => {
  const text = 'Year 7\nName,Called\nAnna Rossi,Annie\n,Lu';
  expect(await read(text)).toMatchObject({
    names: ['Anna Rossi'],
    nameColumns: [1],
    skipped: [
      { line: 1, text: 'Year 7' },
      { line: 4, text: 'Lu' },
    ],
  });
  expect((await read(text, { nameColumns: [2] })).names).toEqual(['Annie', 'Lu']);
});

test('refuses a list without names, or with more than a class holds', async () => {
  await expect(read('1\n2\n')).rejects.toMatchObject({ reason: 'no-names-found' });
  await expect(read('')).rejects.toMatchObject({ reason: 'no-names-found' });
  await expect(read('Mia\n'.repeat(201))).rejects.toMatchObject({ reason: 'too-many-pupils' });
});

test('a name is new as often as the list has it more than the class', () => {
  expect(sortOutNames(['Rossi, Anna', 'Mia', 'Mia', 'Luca'], ['anna rossi', 'Mia'])).toEqual({
    fresh: ['Mia', 'Luca'],
    known: ['Rossi, Anna', 'Mia'],
  });
});
