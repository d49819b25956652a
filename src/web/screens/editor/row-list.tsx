import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Card } from '../../../protocol/messages.js';
import { Button, VERBATIM } from '../../parts/form.js';
import { changeDraft, type Draft } from '../../state/draft.js';
import { t } from '../../text.js';
import { Row } from './row.js';
import { type CheckedRows, cardAt, rowCount, rowsWith } from './rows.js';

const PAGE = 25;

/** A page of the rows that fit the search or, if there are `problems`, of those that have one. */
export function RowList({ draft, problems }: { draft: Draft; problems?: CheckedRows['problems'] }) {
  const { from, to, edited, removed = [] } = draft;
  const [search, setSearch] = useState('');
  const [wantedPage, setPage] = useState(0);
  const [added, setAdded] = useState<number>();
  const list = useRef<HTMLOListElement>(null);
  const count = rowCount(draft);
  // An edit does not search again, or the row would vanish under the user's hands.
  const rows = useMemo(
    () => (problems ? [...problems.keys()] : rowsWith(draft, search)),
    [search, count, problems],
  );
  const lastPage = Math.max(0, Math.ceil(rows.length / PAGE) - 1);
  const page = Math.min(wantedPage, lastPage);
  useLayoutEffect(() => {
    if (added !== undefined) list.current?.lastElementChild?.querySelector('input')?.focus();
  }, [added]);

  const put = (row: number, card: Card) => changeDraft({ edited: { ...edited, [row]: card } });
  const add = () => {
    const last = count > 0 && !removed.includes(count - 1) ? cardAt(draft, count - 1) : undefined;
    if (!last || last.word || last.answers.length > 0) put(count, { word: '', answers: [] });
    setSearch('');
    setPage(Number.POSITIVE_INFINITY);
    setAdded((added ?? 0) + 1);
  };
  const turnTo = (next: number) => {
    setPage(next);
    list.current?.scrollIntoView();
  };
  return (
    <>
      {!problems && (
        <div class="inline">
          <input
            {...VERBATIM}
            type="search"
            class="grow"
            dir="auto"
            aria-label={t('editor.search')}
            placeholder={t('editor.search')}
            value={search}
            onInput={({ currentTarget }) => {
              setSearch(currentTarget.value);
              setPage(0);
            }}
          />
          <Button run={add}>{t('editor.add-word')}</Button>
        </div>
      )}
      <p class="soft" aria-live="polite">
        {search.trim() && !problems ? t('editor.found', { count: rows.length }) : t('editor.help')}
      </p>
      <ol class="entries" ref={list}>
        {rows.slice(page * PAGE, (page + 1) * PAGE).map((row) => {
          const card = cardAt(draft, row);
          const problem = problems?.get(row);
          const others = removed.filter((each) => each !== row);
          return (
            <Row
              key={row}
              {...{ card, from, to }}
              number={row + 1}
              problem={problem && t(problem)}
              isRemoved={others.length < removed.length}
              edit={(fields) => put(row, { ...card, ...fields })}
              setRemoved={(isRemoved) => changeDraft({ removed: isRemoved ? [...others, row] : others })}
            />
          );
        })}
      </ol>
      {lastPage > 0 && (
        <div class="actions spread">
          <Button class="small" run={() => turnTo(page === 0 ? lastPage : page - 1)}>
            {t('editor.previous')}
          </Button>
          <span role="status">{t('editor.page', { page: page + 1, pages: lastPage + 1 })}</span>
          <Button class="small" run={() => turnTo(page === lastPage ? 0 : page + 1)}>
            {t('action.next')}
          </Button>
        </div>
      )}
    </>
  );
}
