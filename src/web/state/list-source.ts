import { effect, signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import type { Message, MessageId } from '../../i18n/messages.js';
import type { Languages } from '../../words/languages.js';
import type { List } from '../../words/lists/entries.js';
import type { ListOptions } from '../../words/lists/read.js';
import type { Table } from '../../words/lists/table.js';
import { me } from './connection.js';
import { linkTo, replaceHash } from './links.js';
import { tabStorage } from './storage.js';

const PASTED_KEY = 'pasted list';

/** Whatever gives a table of words: a file, or pasted text. */
export interface ListSource {
  /** The name that the deck is offered. */
  name: string;
  /** Called again whenever the user changes an option. */
  table(options: ListOptions): Promise<Table>;
  /** Takes the list once the user has checked it. Without this, the list goes to the editor. */
  accept?(list: List, languages: Languages): unknown;
  /** The wording of the button that accepts it, and what stands beside that meanwhile. */
  action?: MessageId;
  Status?: FunctionComponent;
  /** Its own fields, above those of every list. */
  Choices?: FunctionComponent;
  /** What it has to say of the list, once the columns have their roles. */
  remarks?(list: List): Message[];
}

/** For a screen that asks for a list in order to use it. */
export interface ListPurpose {
  /** The address that the preview leads back to. */
  returnTo: string;
  /** Takes the place of the editor. */
  save(name: string, list: List, languages: Languages): Promise<void>;
}

/** The list in the preview, and what the user has chosen there. Both outlast a duel that interrupts them. */
export const listSource = signal<ListSource | undefined>(undefined);
export const listPurpose = signal<ListPurpose | undefined>(undefined);
export const listOptions = signal<ListOptions>({});

/** Kept so that going back from the preview, or a reload, finds it again. A logout clears it with the tab's storage. */
export function pastedList(): string {
  return tabStorage.getItem(PASTED_KEY) ?? '';
}

export function keepPastedList(text: string): void {
  tabStorage.setItem(PASTED_KEY, text);
}

export function openPreview(source: ListSource, purpose?: ListPurpose): void {
  listPurpose.value = purpose;
  listSource.value = source;
  listOptions.value = {};
  location.hash = linkTo('import', source.name || '-');
}

export function closePreview(): void {
  replaceHash(listPurpose.value?.returnTo ?? '#decks');
}

export function forgetList(): void {
  listSource.value = undefined;
  tabStorage.removeItem(PASTED_KEY);
}

effect(() => {
  if (!me.value) listSource.value = undefined;
});
