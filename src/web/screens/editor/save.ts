import { importDeck } from '../../../client/decks.js';
import { hasCode, unlessRefused } from '../../../client/refusals.js';
import type { Card } from '../../../protocol/messages.js';
import { wordKey } from '../../../words/spelling.js';
import { connection, request } from '../../state/connection.js';
import { changeDraft, type Draft, draft } from '../../state/draft.js';
import { t } from '../../text.js';

export interface Saved {
  deck: string;
  entries: number;
  /** The words that were left out, because no translation was found. */
  untranslated: string[];
}

function hasNewContent({ stored, from, to, edited, removed = [] }: Draft): boolean {
  return stored?.from !== from || stored.to !== to || edited !== undefined || removed.length > 0;
}

/** Asks first if the draft in hand has changes. */
export function mayDiscardDraft(): boolean {
  const held = draft.value;
  if (!held || (!hasNewContent(held) && held.name === held.stored?.name)) return true;
  return confirm(t('editor.confirm-discard'));
}

/** Renames the deck that the draft was opened from, if its name was changed, and stores the cards. */
export async function saveDraft(
  draft: Draft,
  cards: Card[],
  onProgress: (translated: number, total: number) => void,
): Promise<Saved> {
  const { stored, from, to } = draft;
  const deck = draft.name.trim();
  let isStored = stored !== undefined;
  if (stored && stored.name !== deck) {
    // A deck that was deleted meanwhile is saved as a new one.
    const renamed = await unlessRefused(
      'unknown-deck',
      request('renameDeck', { deck: stored.name, name: deck }),
    );
    isStored = Boolean(renamed);
    changeDraft({ stored: renamed ? { ...stored, name: deck } : undefined });
    if (renamed && !hasNewContent(draft)) return { ...renamed, untranslated: [] };
  }
  const store = async (replace: boolean) =>
    importDeck(await connection(), { deck, from, to, replace }, cards, onProgress);
  const saved = await store(isStored).catch((error) => {
    if (!hasCode(error, 'deck-exists')) throw error;
    if (confirm(t('editor.confirm-replace', { deck }))) return store(true);
    throw new Error(t('editor.rename'));
  });
  if (isStored) await rejectRemoved(saved.deck, draft.entries, cards);
  return { ...saved, untranslated: saved.untranslated.map((at) => (cards[at] as Card).word) };
}

/** Accepted answers are kept apart from the deck, so saving it without one would not take that away. */
async function rejectRemoved(deck: string, before: Card[], after: Card[]): Promise<void> {
  const accepted = (await request('appeals', { accepted: true })).appeals.filter(
    (each) => each.deck === deck,
  );
  if (accepted.length === 0) return;
  const [earlier, later] = [before, after].map((cards) => new Map(cards.map((card) => [card.word, card])));
  const ids = accepted.flatMap(({ id, word, answer }) => {
    const holds = (card?: Card) => card?.answers.some((each) => wordKey(each) === wordKey(answer));
    return holds(earlier?.get(word)) && holds(later?.get(word)) === false ? id : [];
  });
  if (ids.length > 0) await request('settleAppeals', { ids, accept: false });
}
