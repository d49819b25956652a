import type { Card, Judgement } from '../protocol/messages.js';
import { MAX_WORD_LENGTH } from './cards.js';
import { type Judging, judge } from './judge.js';

/** One answer to one word, as it is remembered. `typed` is absent for a skipped word. */
export type Attempt = Judgement & { word: string; typed?: string };

export function attemptAt(card: Card, text: string, judging: Judging): Attempt {
  const { verdict, spelling } = ruling(text, card, judging);
  const typed = verdict === 'skipped' ? undefined : text.trim().slice(0, MAX_WORD_LENGTH + 1);
  return { word: card.word, verdict, spelling, typed };
}

function ruling(text: string, card: Card, judging: Judging): Judgement {
  const { rulings } = judging;
  if (!rulings || text === '' || card.answers.includes(text)) return judge(text, card, judging);
  const key = `${card.word}\t${text}`;
  const judgement = rulings.get(key) ?? judge(text, card, judging);
  rulings.set(key, judgement);
  return judgement;
}
