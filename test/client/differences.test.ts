import { expect, test } from 'vitest';
import { lettersView } from '../../cli/views/verdict.js';

test.each([
  ['horse', { verdict: 'wrong', answers: ['home', 'house (building)'] }, ['ho[r]se → ho[u]se']],
  ['Eleve', { verdict: 'right', spelling: 'élève' }, ['[E]l[e]ve → [é]l[è]ve']],
  ['die Hund', { verdict: 'right', spelling: 'der Hund' }, ['d[i]e Hund → de[r] Hund']],
  ['Hunt', { verdict: 'wrong', answers: ['der Hund, -e'] }, ['Hun[t] → Hun[d]']],
  ['Fenster', { verdict: 'wrong', answers: ['das Fenster'] }, ['Fenster → [das ]Fenster']],
  ['bamk', { verdict: 'wrong', answers: ['bank (river, lake)'] }, ['ba[m]k → ba[n]k']],
  ['rum', { verdict: 'wrong', answers: ['[coll.] run'] }, ['ru[m] → ru[n]']],
  ['dog', { verdict: 'wrong', answers: ['cat'] }, []],
  ['gato', { verdict: 'right', answers: ['el gato'] }, []],
  ['', { verdict: 'skipped', answers: ['cat'] }, []],
])('the letters that differ in %j', (typed, marked, lines) => {
  expect(lettersView(marked, typed)).toEqual(lines);
});
