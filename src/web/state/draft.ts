import { effect, signal } from '@preact/signals';
import type { Card } from '../../protocol/messages.js';
import { me } from './connection.js';

export interface Draft {
  name: string;
  /** The deck that it was opened from, which saving under that name replaces. */
  stored?: string;
  from: string;
  to: string;
  entries: Card[];
  remarks: string[];
}

/** The list in the editor. It outlasts a duel that interrupts the editing. */
export const draft = signal<Draft | undefined>(undefined);

export function setDraft(next: Draft | undefined): void {
  draft.value = next;
}

effect(() => {
  if (!me.value) setDraft(undefined);
});
