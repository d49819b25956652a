import { effect, signal } from '@preact/signals';
import { del, get, set } from 'idb-keyval';
import type { Card } from '../../protocol/messages.js';
import { me } from './connection.js';
import { deviceStorage } from './storage.js';

export interface Draft {
  name: string;
  /** The user's own deck that it was opened from, which saving replaces. */
  stored?: { name: string; from: string; to: string };
  from: string;
  to: string;
  /** The cards as they were opened. They never change, so a keystroke costs the same in a list of any length. */
  entries: Card[];
  /** The rows that were edited, by index. Those past the end of `entries` were added. */
  edited?: Record<number, Card>;
  removed?: number[];
  remarks: string[];
}

// The entries may be too large for `deviceStorage`, and go to IndexedDB once. The edits go to `deviceStorage`, which is
// written before a reload can begin. `id` ties the two together, since another tab may have stored a draft of its own.
type StoredEntries = Pick<Draft, 'entries'> & { id: number };
type StoredEdits = Omit<Draft, 'entries'> & { id: number; user?: string };

/** The list in the editor. It outlasts a duel that interrupts the editing, and a reload. */
export const draft = signal<Draft | undefined>(undefined);
export const isDraftLoaded = signal(false);
/** False if the browser refused to store the draft, so that a reload would lose it. */
export const isDraftKept = signal(true);

/** It is a tab's kind of address, so that the page returns to it after a match and its report. */
export const EDITOR = '#editor';

const KEY = 'deck draft';
let id = 0;

export function setDraft(next: Draft | undefined): void {
  if (next?.entries !== draft.peek()?.entries) {
    id = Math.random();
    isDraftKept.value = true;
  }
  draft.value = next;
  (next ? store(next) : erase()).catch(noteFailure);
}

export function changeDraft(fields: Partial<Draft>): void {
  if (draft.value) setDraft({ ...draft.value, ...fields });
}

function noteFailure(): void {
  isDraftKept.value = false;
}

function storedEdits(): StoredEdits | null {
  return JSON.parse(deviceStorage.getItem(KEY) ?? 'null');
}

async function store({ entries, ...edits }: Draft): Promise<void> {
  const isNew = storedEdits()?.id !== id;
  const stored: StoredEdits = { ...edits, id, user: me.peek()?.name };
  if (!deviceStorage.setItem(KEY, JSON.stringify(stored))) noteFailure();
  if (isNew) await set(KEY, { entries, id } satisfies StoredEntries);
}

async function erase(): Promise<void> {
  deviceStorage.removeItem(KEY);
  await del(KEY);
}

async function restore(name: string): Promise<void> {
  const stored = await get<StoredEntries>(KEY);
  const { user, id: storedId, ...edits } = storedEdits() ?? ({} as StoredEdits);
  if (draft.peek() || me.peek()?.name !== name) return;
  if (user !== name || stored?.id !== storedId) return erase();
  id = storedId;
  draft.value = { ...edits, entries: stored.entries };
}

// This script is loaded at a login, so no user means that one has logged out.
effect(() => {
  const user = me.value?.name;
  if (user === undefined) return setDraft(undefined);
  restore(user)
    .catch(noteFailure)
    .finally(() => {
      isDraftLoaded.value = true;
    });
});
