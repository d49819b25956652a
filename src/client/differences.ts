import { diffChars } from 'diff';
import type { CardBack, Judgement } from '../protocol/messages.js';
import { tidy, withoutHint } from '../words/spelling.js';

/** These two limits keep the comparison quick on a card of any size. */
const COMPARED_ANSWERS = 8;
const MAX_EDITS = 12;
/** With less in common than this share of the answer, the two are different words, and single letters mean nothing. */
const ALIKE_FROM = 0.5;
/** Any short first word is taken for one, since the page does not load the languages' data for a verdict. */
const ARTICLE = /^\p{L}{1,3}[ '’]/u;

export interface Run {
  text: string;
  differs: boolean;
}

/** What was typed and the answer nearest to it, each in runs of letters that the other has or lacks. */
export interface Differences {
  typed: Run[];
  answer: Run[];
}

/** Returns nothing for an answer that was skipped, was right as typed, or is nothing like a listed one. */
export function differencesOf(
  { verdict, spelling, answers = [] }: Judgement & Partial<CardBack>,
  typed = '',
): Differences | undefined {
  const meant = spelling
    ? [tidy(withoutHint(spelling))]
    : verdict === 'wrong'
      ? answers.slice(0, COMPARED_ANSWERS).flatMap(typedForms)
      : [];
  const text = tidy(typed);
  let [nearest, likeness]: [Differences | undefined, number] = [undefined, spelling ? 0 : ALIKE_FROM];
  for (const answer of meant) {
    const differences = compare(text, answer);
    const shared =
      differences?.answer.reduce((sum, run) => sum + (run.differs ? 0 : run.text.length), 0) ?? 0;
    const share = shared / Math.max(answer.length, text.length);
    if (share >= likeness && share < 1 && shared > 0)
      [nearest, likeness] = [differences, share + Number.EPSILON];
  }
  return nearest;
}

/** The ways in which people type an answer: without its hints, without what follows a comma, and without an article too. */
function typedForms(listed: string): string[] {
  const whole = tidy(withoutHint(listed));
  const [first = whole] = whole.split(',');
  return [...new Set([whole, first, first.replace(ARTICLE, '')])];
}

function compare(typed: string, answer: string): Differences | undefined {
  const changes = diffChars(typed, answer, { ignoreCase: true, maxEditLength: MAX_EDITS });
  if (!changes) return undefined;
  // A shared run has the answer's capitals, so each side is cut from its own text.
  const runsOf = (text: string, otherSide: 'added' | 'removed'): Run[] => {
    const letters = [...text];
    return changes
      .filter((change) => !change[otherSide])
      .map(({ count, added, removed }) => ({
        text: letters.splice(0, count).join(''),
        differs: added || removed,
      }));
  };
  return { typed: runsOf(typed, 'added'), answer: runsOf(answer, 'removed') };
}
