import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Appeal } from '../../protocol/messages.js';
import type { AppealedAnswer } from '../../protocol/requests/appeals.js';
import type { Direction } from '../parts/card-details.js';
import { useDeckLanguages } from '../parts/deck-languages.js';
import { Button } from '../parts/form.js';
import { useLoaded } from '../parts/hooks.js';
import { Card } from '../parts/layout.js';
import { appealsVersion } from '../state/appeals.js';
import { request } from '../state/connection.js';
import { deckTitle, rich, t } from '../text.js';

const SHOWN_AT_FIRST = 10;

/** The number of appeals that wait for the user, on the link to their decks. `id` names the link's description. */
export function AppealsBadge({ id }: { id: string }) {
  const [{ count } = { count: 0 }] = useLoaded(() => request('waitingAppeals'), [appealsVersion.value]);
  return (
    <>
      {count > 0 && (
        <span class="count" aria-hidden="true">
          {count}
        </span>
      )}
      <span id={id} hidden>
        {count > 0 && t('appeals.badge', { count })}
      </span>
    </>
  );
}

export function OwnAppeals() {
  const [reply] = useLoaded(() => request('myAppeals'), [appealsVersion.value]);
  const languagesOf = useDeckLanguages();
  return (
    <List title={t('appeals.yours')}>
      {reply?.appeals.map((appeal) => (
        <Row
          key={`${appeal.deck}\t${appeal.word}\t${appeal.answer}`}
          appeal={appeal}
          {...languagesOf(appeal.deck)}
          remark={deckTitle(appeal.deck)}
        >
          <b>{t('appeals.status', { status: appeal.status })}</b>
        </Row>
      ))}
    </List>
  );
}

/** The open or the accepted appeals on the user's decks. */
export function AppealsToSettle({ accepted }: { accepted: boolean }) {
  const [reply] = useLoaded(() => request('appeals', { accepted }), [appealsVersion.value]);
  // A settled appeal keeps its row, or a double tap would settle the one that took its place.
  const [settled, setSettled] = useState<(Appeal & { status: string })[]>([]);
  const settle = async (appeal: Appeal, accept: boolean) => {
    setSettled((earlier) => [...earlier, { ...appeal, status: accept ? 'accepted' : 'rejected' }]);
    try {
      await request('settleAppeals', { ids: [appeal.id], accept });
    } catch (error) {
      setSettled((earlier) => earlier.filter(({ id }) => id !== appeal.id));
      throw error;
    } finally {
      appealsVersion.value++;
    }
  };
  const rows = new Map<number, Appeal & { status?: string }>(
    [...(reply?.appeals ?? []), ...settled].map((appeal) => [appeal.id, appeal]),
  );
  const languagesOf = useDeckLanguages();
  return (
    <List title={t(accepted ? 'appeals.accepted' : 'appeals.open')}>
      {[...rows.values()]
        .sort((a, b) => a.id - b.id)
        .map(({ status, ...appeal }) => {
          const { id, answer, players, guests = [] } = appeal;
          const deck = deckTitle(appeal.deck);
          const names = [...players, ...guests.map((name) => t('appeals.guest', { name }))].join(', ');
          const button = (accept: boolean) => (
            <Button
              class={accept ? 'small accent' : 'small'}
              label={t(accept ? 'appeals.accept-answer' : 'appeals.reject-answer', { answer })}
              run={() => settle(appeal, accept)}
            >
              {t(accept ? 'action.accept' : 'appeals.reject')}
            </Button>
          );
          return (
            <Row
              key={id}
              appeal={appeal}
              {...languagesOf(appeal.deck)}
              remark={names ? t('appeals.from', { deck, names }) : deck}
            >
              <span class="actions settling">
                {status && <b role="status">{t('appeals.status', { status })}</b>}
                {!status && !accepted && button(true)}
                {!status && button(false)}
              </span>
            </Row>
          );
        })}
    </List>
  );
}

function List({ title, children = [] }: { title: string; children?: ComponentChildren[] }) {
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  if (children.length === 0) return null;
  return (
    <Card title={title}>
      <ul class="rows">{children.slice(0, limit)}</ul>
      {children.length > limit && (
        <Button class="plain" run={() => setLimit(4 * limit)}>
          {t('action.show-more')}
        </Button>
      )}
    </Card>
  );
}

function Row(props: Direction & { appeal: AppealedAnswer; remark: string; children: ComponentChildren }) {
  const { word, answer } = props.appeal;
  const { from = '', to = '' } = props;
  return (
    <li>
      <span class="grow">
        {rich('verdict.pair', {
          word: <bdi lang={from}>{word}</bdi>,
          answer: (
            <b>
              <bdi lang={to}>{answer}</bdi>
            </b>
          ),
        })}{' '}
        <small>{props.remark}</small>
      </span>
      {props.children}
    </li>
  );
}
