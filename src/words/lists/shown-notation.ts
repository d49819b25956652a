import type { Card } from '../../protocol/messages.js';
import type { Languages } from '../languages.js';
import { acceptedAnswers } from '../notation/shown.js';

/** How the notation of a card's answers is understood. Each part is empty where it would only repeat the text. */
export function notationOf(
  card: Card,
  languages: Partial<Languages>,
): { accepted: string[]; labels: string[] } {
  const { accepted, labels = [] } = acceptedAnswers(card, languages);
  return { accepted: accepted.join('\n') === card.answers.join('\n') ? [] : accepted, labels };
}
