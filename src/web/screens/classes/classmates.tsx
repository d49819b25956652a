import { useEffect, useState } from 'preact/hooks';
import type { ClassDetails, Classmates as Reply } from '../../../protocol/classes.js';
import { useLoaded } from '../../parts/hooks.js';
import { Card, Leaderboard, withPlaces } from '../../parts/layout.js';
import { me, request } from '../../state/connection.js';
import { t } from '../../text.js';
import { ChallengeDialog, RivalRows } from '../rivals.js';

/** Telling a whole class of each login would cost the square of its size, so the page asks. */
const REFRESH_MS = 10_000;

/** The weekly table, and for a pupil those whom they can challenge. */
export function Classmates({ details }: { details: ClassDetails }) {
  const { id, role, weeklyTable, size } = details;
  const [reply, reload] = useLoaded(() => request('classmates', { class: id }), [weeklyTable, size]);
  const [chosen, choose] = useState<string>();
  useEffect(() => {
    const timer = setInterval(() => !document.hidden && reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  if (!reply) return null;
  const rival = reply.classmates.find(({ name }) => name === chosen);
  return (
    <>
      {role === 'pupil' && (
        <Card title={t('class.classmates')}>
          <p class="soft">{t('class.known-as', { name: me.value?.name ?? '' })}</p>
          {reply.classmates.length === 0 && <p class="soft">{t('class.no-classmates')}</p>}
          <RivalRows rivals={reply.classmates} choose={choose} />
          {rival && <ChallengeDialog rival={rival} changed={reload} close={() => choose(undefined)} />}
        </Card>
      )}
      {reply.week && <WeeklyTable week={reply.week} />}
    </>
  );
}

function WeeklyTable({ week }: { week: NonNullable<Reply['week']> }) {
  return (
    <Card title={t('class.week')}>
      <Leaderboard rows={withPlaces(week)} me={me.value?.name} />
      <p class="soft">{t(week.length > 0 ? 'ranking.week-begins' : 'class.week-empty')}</p>
    </Card>
  );
}
