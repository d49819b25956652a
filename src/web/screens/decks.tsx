import { useLayoutEffect, useState } from 'preact/hooks';
import { fetchDeck } from '../../client/decks.js';
import type { MessageId } from '../../i18n/messages.js';
import type { DeckSummary } from '../../protocol/messages.js';
import { downloadCsv, downloadFile } from '../parts/download.js';
import { Button, LineForm } from '../parts/form.js';
import { useLoaded } from '../parts/hooks.js';
import { Card, Title } from '../parts/layout.js';
import { connection, request } from '../state/connection.js';
import { draft, EDITOR, isDraftLoaded, setDraft } from '../state/draft.js';
import { replaceHash, tabHash } from '../state/links.js';
import { deckTitle, direction, t } from '../text.js';
import { AppealsToSettle } from './appeals.js';
import { DeckEditor, Remarks } from './deck-editor.js';
import { mayDiscardDraft } from './editor/save.js';
import { NewList } from './new-list.js';

export function Decks() {
  const [reply, reload] = useLoaded(() => request('decks'));
  const [[saved, ...remarks], setReport] = useState<string[]>([]);
  const isEditing = tabHash.value === EDITOR;
  useLayoutEffect(() => {
    if (isEditing && isDraftLoaded.value && !draft.value) replaceHash('#decks');
  });
  if (isEditing && draft.value) {
    const close = (report: string[] = []) => {
      setReport(report);
      replaceHash('#decks');
      setDraft(undefined);
      reload();
    };
    return <DeckEditor draft={draft.value} close={close} />;
  }
  if (!isDraftLoaded.value) return <Title>{t('tab.decks')}</Title>;
  const decks = reply?.decks ?? [];
  return (
    <>
      <Title>{t('tab.decks')}</Title>
      {draft.value && (
        <a class="remarks" href={EDITOR}>
          {t('editor.go-on')}
        </a>
      )}
      {saved && (
        <section class="card stack" role="status">
          <b>{saved}</b>
          <Remarks remarks={remarks} />
        </section>
      )}
      <div class="columns">
        <div class="stack">
          <AppealsToSettle accepted={false} />
          <NewList />
          <Card title={t('decks.add-shared')}>
            <LineForm
              label={t('decks.code')}
              action={t('action.add')}
              submit={(code) => request('addDeck', { code }).then(reload)}
            />
          </Card>
          <AppealsToSettle accepted />
        </div>
        <Card title={t('decks.yours')}>
          <ul class="rows">
            {[...decks]
              .sort((a, b) => (a.levels ?? 0) - (b.levels ?? 0))
              .map((each) => (
                <DeckRow key={each.deck} summary={each} changed={reload} />
              ))}
          </ul>
        </Card>
      </div>
    </>
  );
}

function DeckRow({ summary, changed }: { summary: DeckSummary; changed(): void }) {
  const { deck, from, to, entries, code, levels } = summary;
  const isOwn = !levels && !deck.includes('/');
  const cards = async () => fetchDeck(await connection(), deck);
  const action = (name: MessageId, label: MessageId, run: () => unknown) => (
    <Button class="plain" label={t(label, { name: deck })} run={run}>
      {t(name)}
    </Button>
  );
  const open = async () => {
    if (!mayDiscardDraft()) return;
    const before = draft.value;
    const entries = await cards();
    const stored = isOwn ? { name: deck, from, to } : undefined;
    // A second tap must not replace the draft that the first has opened.
    if (draft.value !== before) return;
    setDraft({ name: stored?.name ?? '', stored, from, to, entries, remarks: [] });
    location.assign(EDITOR);
  };
  const share = (options = {}) => request('shareDeck', { deck, ...options }).then(changed);
  const asking = (question: MessageId, run: () => unknown) => () => confirm(t(question, { deck })) && run();
  return (
    <li>
      <span class="grow roomy">
        <b>
          <bdi>{deckTitle(deck)}</bdi>
        </b>
        <small>
          {direction(summary)} · {t('deck.size', { count: entries })}
          {code && ` · ${t('decks.shared-as', { code })}`}
        </small>
      </span>
      <span class="actions">
        {action('decks.open', 'decks.open-name', open)}
        {action('decks.export', 'decks.export-name', async () =>
          downloadCsv(deck, (await import('../../words/lists/export.js')).formatList(await cards())),
        )}
        {action('list.export-anki', 'list.export-anki-name', async () => {
          const { formatForAnki } = await import('../../words/lists/export.js');
          downloadFile(`${deck}.txt`, formatForAnki(await cards(), deck));
        })}
        {isOwn && !code && action('action.share', 'decks.share-name', share)}
        {code &&
          action(
            'decks.unshare',
            'decks.unshare-name',
            asking('decks.confirm-unshare', () => share({ stop: true })),
          )}
        {code &&
          action(
            'decks.renew',
            'decks.renew-name',
            asking('decks.confirm-renew', () => share({ renew: true })),
          )}
        {!levels &&
          action(
            'action.delete',
            'decks.delete-name',
            asking(isOwn ? 'decks.confirm-delete' : 'decks.confirm-drop', () =>
              request('deleteDeck', { deck }).then(changed),
            ),
          )}
      </span>
    </li>
  );
}
