import { addDays } from '../../base/dates.js';
import { localTime } from '../../client/local-time.js';
import type { Stats } from '../../protocol/messages.js';
import { useDeckLanguages } from '../parts/deck-languages.js';
import { useLoaded } from '../parts/hooks.js';
import { Card, Title } from '../parts/layout.js';
import { Accuracy, WordRow } from '../parts/word-row.js';
import { request } from '../state/connection.js';
import { locale } from '../state/language.js';
import { t } from '../text.js';
import { OwnAppeals } from './appeals.js';
import { History } from './history.js';
import { DeckStages, Forecast, StudiedDays } from './study/charts.js';

const CHARTED_DAYS = 14;

export function Progress() {
  const [stats] = useLoaded(() => request('stats', localTime()));
  const [progress] = useLoaded(() => request('progress', localTime()));
  const languagesOf = useDeckLanguages();
  return (
    <>
      <Title>{t('tab.progress')}</Title>
      {stats && (
        <ul class="totals counts">
          {(
            [
              ['progress.seen', stats.seen],
              ['progress.known', stats.known],
              ['progress.due', stats.due],
            ] as const
          ).map(([name, count]) => (
            <li key={name} class="card">
              {t(name)} <b>{count.toLocaleString(locale.value)}</b>
            </li>
          ))}
        </ul>
      )}
      {stats && stats.streak > 0 && <p>{t('streak', { streak: stats.streak })}</p>}
      <div class="columns">
        <div class="stack">
          {progress && <DeckStages {...progress} />}
          {progress && <Forecast {...progress} />}
          {stats && progress && <StudiedDays {...stats} {...progress} />}
          <Card title={t('progress.days')}>{stats && <Days days={stats.days} />}</Card>
          <Card title={t('progress.weakest')}>
            {stats?.weakest.length === 0 && <p class="soft">{t('progress.none-missed')}</p>}
            <ul class="rows">
              {stats?.weakest.map(({ deck, word, answers, right, wrong }) => (
                <WordRow key={`${deck} ${word}`} card={{ word, answers }} {...languagesOf(deck)}>
                  <Accuracy right={right} asked={right + wrong} />
                </WordRow>
              ))}
            </ul>
          </Card>
          <OwnAppeals />
        </div>
        <History />
      </div>
    </>
  );
}

/** The fortnight up to the latest day of play. */
function Days({ days }: Pick<Stats, 'days'>) {
  const latest = days.at(-1);
  if (!latest) return <p class="soft">{t('progress.no-days')}</p>;
  const fortnight = Array.from({ length: CHARTED_DAYS }, (_, at) => {
    const date = addDays(latest.date, at + 1 - CHARTED_DAYS);
    return days.find((day) => day.date === date) ?? { date, answered: 0, right: 0 };
  });
  const most = Math.max(...fortnight.map(({ answered }) => answered));
  return (
    <ol class="chart">
      {fortnight.map(({ date, answered, right }) => (
        <li key={date} aria-hidden={answered === 0}>
          {answered > 0 && (
            <>
              <span class="unseen">{t('progress.day', { share: right / answered, answered, date })}</span>
              <small aria-hidden="true">{t('progress.percent', { share: right / answered })}</small>
            </>
          )}
          <span class="column" style={{ '--height': answered / most, '--share': right / (answered || 1) }} />
          <small aria-hidden="true">{Number(date.slice(8))}</small>
        </li>
      ))}
    </ol>
  );
}
