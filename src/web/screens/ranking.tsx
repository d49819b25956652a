import { useState } from 'preact/hooks';
import type { Message } from '../../i18n/messages.js';
import {
  ESTABLISHED_RIVALS,
  STANDINGS_BY,
  type Standings,
  type StandingsBy,
} from '../../protocol/ratings.js';
import { Button } from '../parts/form.js';
import { useLoaded } from '../parts/hooks.js';
import { Card, Leaderboard, withPlaces } from '../parts/layout.js';
import { me, request } from '../state/connection.js';
import { t } from '../text.js';

type By = 'score' | StandingsBy;

interface Table {
  rows: { name: string; points: number; suffix?: string }[];
  notes: Message[];
}

/** It loads again when one of `inputs` changes. */
export function Ranking({ inputs }: { inputs: unknown[] }) {
  const [all, setAll] = useState(false);
  const [by, setBy] = useState<By>('score');
  const [table] = useLoaded(
    () => (by === 'score' ? byScore(all) : byStandings(by, all)),
    [all, by, ...inputs],
  );
  return (
    <Card title={t(all ? 'ranking.everyone' : 'ranking.friends')}>
      <fieldset class="modes" aria-label={t('ranking.order')}>
        {(['score', ...STANDINGS_BY] as const).map((each) => (
          <label key={each} style={{ flexBasis: 0 }}>
            <input type="radio" name="by" checked={each === by} onChange={() => setBy(each)} />
            <span>{t('ranking.by', { by: each })}</span>
          </label>
        ))}
      </fieldset>
      <Leaderboard rows={withPlaces(table?.rows ?? [])} me={me.value?.name} />
      {table?.notes.map((note) => (
        <p key={note.id}>{t(note)}</p>
      ))}
      <Button class="plain" run={() => setAll(!all)}>
        {t(all ? 'ranking.show-friends' : 'ranking.show-everyone')}
      </Button>
    </Card>
  );
}

async function byScore(all: boolean): Promise<Table> {
  const { ranking, you, players = 0 } = await request('ranking', { all });
  return {
    rows: ranking.map(({ name, score }) => ({ name, points: score })),
    notes: you ? [{ id: 'ranking.you', params: { place: you.place, players, score: you.score } }] : [],
  };
}

async function byStandings(by: StandingsBy, all: boolean): Promise<Table> {
  const standings = await request('standings', { by, all });
  return {
    rows: standings.ranking.map((row) => ({
      name: row.name,
      points: row[by],
      suffix: by === 'rating' && row.provisional ? '?' : undefined,
    })),
    notes: by === 'rating' ? ratingNotes(standings) : weekNotes(standings),
  };
}

function ratingNotes({ ranking, you, players = 0 }: Standings): Message[] {
  const rivals = ESTABLISHED_RIVALS;
  if (you?.place)
    return [{ id: 'ranking.you-rated', params: { place: you.place, players, rating: you.rating } }];
  if (you) return [{ id: 'ranking.you-provisional', params: { rating: you.rating, rivals } }];
  return ranking.some(({ provisional }) => provisional)
    ? [{ id: 'ranking.provisional', params: { rivals } }]
    : [];
}

function weekNotes({ you, players = 0 }: Standings): Message[] {
  const begins: Message = { id: 'ranking.week-begins' };
  if (you?.place)
    return [{ id: 'ranking.you', params: { place: you.place, players, score: you.week } }, begins];
  return you ? [{ id: 'ranking.you-idle' }, begins] : [begins];
}
