import { fold } from '../../base/text.js';

/** A column that is just called "Name" holds whichever part of a name the other columns do not. */
export type NamePart = 'first' | 'last' | 'whole' | 'name';

const PUPIL =
  /\b(?:pupil|student|child|learner|schuler(?:in(?:nen)?)?|eleve|etudiante?|alumn[oa]|estudiante|alunn[oa]|studente|studenti|alunni|allievo)s?\b/g;
const FILLER = /\b(?:of|the|s|des|der|und|in|innen|de|du|l|d|et|del|la|y|dell|dello|e|a|o|and|legal)\b/g;

/** In English, German, French, Spanish and Italian, without accents, spaces and the words above. */
const HEADINGS: [NamePart, RegExp][] = [
  ['first', /^(?:firstnames?|first|givennames?|forenames?|vornamen?|rufname|prenoms?|nombrepila)$/],
  [
    'last',
    /^(?:lastnames?|last|surnames?|familyname|nachnamen?|familienname|zuname|nomfamille|(?:primer|segundo|er)?apellidos?(?:paterno|materno)?|cognom[ei])$/,
  ],
  ['name', /^(?:names?|namen|noms?|nombres?|nom[ei])$/],
  ['whole', /^(?:fullname|vollstandigername|schulername|nomcomplet|nombrecompleto|nomecompleto|nominativo)$/],
];

const partOf = (key: string) => HEADINGS.find(([, pattern]) => pattern.test(key))?.[0];

/** What a column with this heading holds of a pupil's name. "Parent's name" and "Username" hold none. */
export function namePartOf(heading: string): NamePart | undefined {
  const plain = fold(heading)
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/\P{L}+/gu, ' ');
  const rest = plain.replace(PUPIL, '');
  const words = rest.replace(FILLER, '').split(' ').filter(Boolean);
  if (words.length === 0) return rest === plain ? undefined : 'whole';
  const isTwoParts = words.some(
    (_, at) => partOf(words.slice(0, at).join('')) && partOf(words.slice(at).join('')),
  );
  return partOf(words.join('')) ?? (isTwoParts ? 'whole' : undefined);
}
