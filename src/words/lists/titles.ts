const SECTION =
  /^(?:unit[àée]?|unidad|week|woche|semaine|semana|settimana|lesson|le[cç]on|lezione|lección|lektion|chapter|chapitre|cap[ií]t[ou]lo|kapitel|topic|module|part|list|test|vocab(?:ulary)?|vokabeln|wortschatz)\b.{0,20}\d/i;

/** "Unit 3", "Vokabeln Lektion 2" */
export function namesSection(text: string): boolean {
  return /^\s*\p{Lu}/u.test(text) && SECTION.test(text.trimStart());
}

/** Whether a line that has no translation is a title: "Unit 3", "Verbs:". */
export function isTitle(text: string): boolean {
  return namesSection(text) || text.endsWith(':');
}
