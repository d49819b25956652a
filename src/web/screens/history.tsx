import { useState } from 'preact/hooks';
import { headlineOf, sidesOf } from '../../client/results.js';
import { DEFAULT_HISTORY, type PastMatch } from '../../protocol/messages.js';
import { QUIZ_MODE } from '../../protocol/rooms.js';
import { Button, ShowMore } from '../parts/form.js';
import { useLoaded } from '../parts/hooks.js';
import { Card, GameDetails } from '../parts/layout.js';
import { me, request } from '../state/connection.js';
import { linkTo } from '../state/links.js';
import { openReplay } from '../state/match.js';
import { friendsVersion } from '../state/notices.js';
import { deckTitle, gameTitle, t } from '../text.js';

export function History() {
  const [limit, setLimit] = useState(DEFAULT_HISTORY);
  const [history] = useLoaded(() => request('history', { limit }), [limit, friendsVersion.value]);
  return (
    <Card title={t('history.title')}>
      {history?.total === 0 && <p class="soft">{t('history.none')}</p>}
      <ul class="rows">
        {history?.waiting.map(({ match, to, deck }) => (
          <li key={match}>
            {t(to === me.value?.name ? 'history.waits-for-you' : 'history.waits-for', {
              deck: deckTitle(deck),
              name: to,
            })}
          </li>
        ))}
        {history?.matches.map((past) => (
          <PastMatchRow key={past.match} past={past} />
        ))}
      </ul>
      <ShowMore limit={limit} total={history?.total} setLimit={setLimit} />
    </Card>
  );
}

function PastMatchRow({ past }: { past: PastMatch }) {
  const { match, mode, deck, endedAt, players } = past;
  const { you, rivals } = sidesOf(past);
  const isQuiz = mode === QUIZ_MODE;
  const rival = !isQuiz && rivals.length === 1 ? rivals[0] : undefined;
  const headline = headlineOf(past);
  const against = rival?.name ?? (isQuiz ? gameTitle(past) : t('players', { count: players.length }));
  return (
    <li>
      <span class={`tag ${headline.id}`}>
        {headline.id === 'place'
          ? t('history.place', { place: headline.place, of: headline.of })
          : t('history.outcome', { outcome: headline.id })}
      </span>
      <span class="grow">
        <bdi>{against}</bdi>
        <GameDetails mode={mode} deck={deck} at={endedAt} hasTitle={!isQuiz} />
      </span>
      <span class="actions whole-row">
        <b class="grow">{rival ? `${you?.points} : ${rival.points}` : you?.points}</b>
        <a href={linkTo('report', match)}>{t('report.open')}</a>
        {!isQuiz && (
          <Button class="plain" run={() => openReplay(match)}>
            {t('replay.open')}
          </Button>
        )}
      </span>
    </li>
  );
}
