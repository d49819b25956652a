import { signal } from '@preact/signals';
import type { OnProgress } from '../../base/progress.js';
import { importPackage } from '../../client/anki.js';
import { type PackageChoice, type Part, select, suggestedName } from '../../words/anki/choice.js';
import { readPackage } from '../../words/anki/collection.js';
import { historyOf } from '../../words/anki/history.js';
import { sourceOfBlob } from '../../words/anki/source.js';
import { type NoteTable, tableOfNotes } from '../../words/anki/table.js';
import type { Languages } from '../../words/languages.js';
import { listOf } from '../../words/lists/entries.js';
import { Field } from '../parts/form.js';
import { ProgressBar, withProgress } from '../parts/progress-bar.js';
import { connection } from '../state/connection.js';
import { type ListSource, listOptions } from '../state/list-source.js';
import { showToast } from '../state/toasts.js';
import { t } from '../text.js';

/** Reads an Anki package for the preview. From there it is stored at once, since the editor would lose its history. */
export async function sourceOfPackage(file: File, onProgress: OnProgress): Promise<ListSource> {
  const notes = await readPackage(sourceOfBlob(file), onProgress);
  const chosen = signal({ choice: {} as PackageChoice, selection: select(notes, {}) });
  const typedName = signal<string | undefined>(undefined);
  const share = signal<number | undefined>(undefined);
  const name = () => typedName.value ?? suggestedName(file.name, chosen.value.selection, chosen.value.choice);
  let table: NoteTable;
  let importing: Promise<void> | undefined;

  const choose = (choice: PackageChoice) => {
    chosen.value = { choice, selection: select(notes, choice) };
    // Other notes may have other fields.
    listOptions.value = { ...listOptions.value, roles: {} };
  };

  async function store(languages: Languages, onProgress: OnProgress): Promise<void> {
    const client = await connection();
    // The languages, which the preview may only have offered, decide how the server will write each word.
    const list = listOf(table, { ...listOptions.value, ...languages });
    const target = { deck: name(), ...languages };
    const imported = await importPackage(client, target, list.entries, historyOf(table, list), onProgress);
    const { deck, added, reviews, untranslated } = imported;
    showToast(t('anki.imported', { deck, added, reviews }));
    if (untranslated.length > 0) showToast(t('anki.untranslated', { count: untranslated.length }));
  }

  function Choices() {
    const { decks, noteTypes } = chosen.value.selection;
    const chosenDecks = namesOf(decks.filter(({ isChosen }) => isChosen));
    const tops = namesOf(decks).filter((deck) => !deck.includes('::'));
    const chosenTypes = noteTypes.filter(({ isChosen }) => isChosen);
    const toggle = (type: Part) =>
      choose({
        ankiDecks: chosenDecks,
        noteTypes: namesOf(noteTypes.filter((each) => each.isChosen !== (each === type))),
      });
    return (
      <>
        <Field
          label={t('anki.name')}
          value={name()}
          dir="auto"
          onInput={({ currentTarget }) => {
            typedName.value = currentTarget.value;
          }}
        />
        <small>{t('anki.name-help')}</small>
        {decks.length > 1 && (
          <label>
            {t('anki.deck')}
            <select
              value={chosenDecks.length > 1 ? '' : chosenDecks[0]}
              onChange={({ currentTarget: { value } }) => choose({ ankiDecks: value ? [value] : tops })}
            >
              {tops.length > 1 && <option value="">{t('anki.all-decks')}</option>}
              {decks.map(({ name, notes: count }) => (
                <option key={name} value={name}>
                  {t('anki.part', { name, count })}
                </option>
              ))}
            </select>
          </label>
        )}
        {noteTypes.length > 1 && (
          <fieldset class="note-types">
            <legend>{t('anki.note-types')}</legend>
            {noteTypes.map((type) => (
              <label key={type.name} class="check">
                <input
                  type="checkbox"
                  checked={type.isChosen}
                  disabled={type.isChosen && chosenTypes.length === 1}
                  onChange={() => toggle(type)}
                />
                <bdi>{t('anki.part', { name: type.name, count: type.notes })}</bdi>
              </label>
            ))}
          </fieldset>
        )}
      </>
    );
  }

  return {
    name: name(),
    action: 'anki.import',
    Choices,
    Status: () => <ProgressBar label={t('anki.importing')} share={share} />,
    async table(options) {
      table = tableOfNotes(chosen.value.selection, options);
      return table;
    },
    remarks: (list) => historyOf(table, list).remarks,
    accept(_shown, languages) {
      // A second tap waits for the first.
      importing ??= withProgress(share, (onProgress) => store(languages, onProgress)).finally(() => {
        importing = undefined;
      });
      return importing;
    },
  };
}

function namesOf(parts: Part[]): string[] {
  return parts.map(({ name }) => name);
}
