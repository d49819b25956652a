import { formatDate } from '../../../base/dates.js';
import { inWeeks, studiedWeeks, WEEK } from '../../../client/study-calendar.js';
import type { Stats } from '../../../protocol/messages.js';
import type { StudyProgress } from '../../../protocol/study.js';
import { Card } from '../../parts/layout.js';
import { deckTitle, direction, t } from '../../text.js';

const STAGES = [
  ['known', 'progress.count-known'],
  ['learning', 'progress.count-learning'],
  ['new', 'progress.count-new'],
  ['suspended', 'progress.count-suspended'],
] as const;

/** On a phone, a day's cell has room for four digits. */
const MOST_IN_CELL = 9999;

const written = (date: string, format: Intl.DateTimeFormatOptions) =>
  formatDate(date, document.documentElement.lang, format);
const shortDate = (date: string) => written(date, { day: 'numeric', month: 'short' });

export function DeckStages({ decks }: Pick<StudyProgress, 'decks'>) {
  if (decks.length === 0) return null;
  return (
    <Card title={t('progress.decks')}>
      <ul class="rows stages">
        {decks.map((row) => (
          <li key={row.deck}>
            <b class="grow">
              <bdi>{deckTitle(row.deck)}</bdi>
              <small>{direction(row)}</small>
            </b>
            <span class="shares" aria-hidden="true">
              {STAGES.map(
                ([stage]) =>
                  row[stage] > 0 && <span key={stage} class={stage} style={{ flexGrow: row[stage] }} />,
              )}
            </span>
            {STAGES.filter(([stage]) => stage !== 'suspended' || row[stage] > 0).map(([stage, text]) => (
              <small key={stage} class={stage}>
                {t(text, { count: row[stage] })}
              </small>
            ))}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Forecast({ forecast }: Pick<StudyProgress, 'forecast'>) {
  const most = Math.max(...forecast.map(({ due }) => due));
  if (most === 0) return null;
  const days = forecast.map(({ date, due }) => ({ date, count: due, shade: Math.ceil((3 * due) / most) }));
  return (
    <Card title={t('progress.forecast')}>
      <Weeks weeks={inWeeks(days)} />
    </Card>
  );
}

export function StudiedDays({ days, forecast }: Pick<Stats, 'days'> & Pick<StudyProgress, 'forecast'>) {
  if (days.length === 0) return null;
  const weeks = studiedWeeks(days, forecast).map((week) =>
    week.map((day) => ({ ...day, count: day.answered })),
  );
  // A newcomer is spared the empty weeks before their first.
  const first = Math.max(
    0,
    weeks.findIndex((week) => week.some(({ count }) => count > 0)),
  );
  return (
    <Card title={t('progress.calendar')}>
      <Weeks weeks={weeks.slice(Math.min(first, weeks.length - 4))} />
    </Card>
  );
}

function Weeks({ weeks }: { weeks: { date: string; count: number; shade: number }[][] }) {
  return (
    <table class="weeks">
      <thead>
        <tr>
          <td />
          {weeks[0]?.slice(0, WEEK).map(({ date }) => (
            <th key={date} scope="col">
              {written(date, { weekday: 'short' })}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {weeks.map((week) => (
          <tr key={week[0]?.date}>
            <th scope="row">{shortDate(week[0]?.date ?? '')}</th>
            {week.map(({ date, count, shade }) => (
              <td key={date} class={`shade-${shade}`} title={shortDate(date)}>
                {count > MOST_IN_CELL
                  ? t('progress.thousands', { count: Math.round(count / 1000) })
                  : count || ''}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
