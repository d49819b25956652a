import type { Card, CardBack, CardDetails, Judgement, Marked } from '../protocol/messages.js';

export function backOf({ word: _, ...back }: Card): CardBack {
  return back;
}

/** There are none for a card that is only a word and its answers. */
export function detailsOf({ word: _, answers: __, ...details }: Card): CardDetails | undefined {
  return Object.keys(details).length > 0 ? details : undefined;
}

/** The reply to an answer: its verdict, and all of the card that was hidden. */
export function markedAnswer({ verdict, spelling }: Judgement, card: Card, points: number): Marked {
  const { answers, forms, reading, example, exampleTranslation, note, tags, reversed } = card;
  return {
    verdict,
    spelling,
    answers,
    forms,
    reading,
    example,
    exampleTranslation,
    note,
    tags,
    reversed,
    points,
  } satisfies Record<keyof Marked, unknown>;
}
