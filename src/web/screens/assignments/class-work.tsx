import { useState } from 'preact/hooks';
import { markBookCsv } from '../../../client/mark-book.js';
import { DEFAULT_ASSIGNMENTS, MAX_CLASS_ASSIGNMENTS } from '../../../protocol/assignments.js';
import { downloadCsv } from '../../parts/download.js';
import { Button, ShowMore } from '../../parts/form.js';
import { useLoaded } from '../../parts/hooks.js';
import { Bar, Card } from '../../parts/layout.js';
import { request } from '../../state/connection.js';
import { linkTo } from '../../state/links.js';
import { t } from '../../text.js';
import { Terms } from './terms.js';

/** A class's assignments, for its teachers. */
export function ClassWork({ classId, name, archived }: { classId: string; name: string; archived: boolean }) {
  const [wanted, setLimit] = useState(DEFAULT_ASSIGNMENTS);
  const limit = Math.min(wanted, MAX_CLASS_ASSIGNMENTS);
  const [listed] = useLoaded(() => request('classAssignments', { class: classId, limit }), [classId, limit]);
  const download = async () =>
    downloadCsv(
      t('marks.book-file', { class: name }),
      markBookCsv(await request('markBook', { class: classId }), t),
    );
  return (
    <Card title={t('marks.work')}>
      <div class="actions">
        {!archived && (
          <Button class="primary" run={() => location.assign(linkTo('assign', classId))}>
            {t('assign.title')}
          </Button>
        )}
        {Boolean(listed?.total) && (
          <Button class="small" run={download}>
            {t('marks.book')}
          </Button>
        )}
      </div>
      {listed?.total === 0 && <p class="soft">{t('marks.none')}</p>}
      <ul class="rows">
        {listed?.assignments.map(({ finished, pupils, ...each }) => (
          <li key={each.assignment}>
            <span class="grow roomy">
              <a href={linkTo('assignment', each.assignment)}>
                <b>
                  <bdi>{each.title}</bdi>
                </b>
              </a>
              <Terms of={each} />
              {each.released === false && <small>{t('marks.unreleased')}</small>}
            </span>
            <span class="meter">
              <Bar share={finished / (pupils || 1)} />
              <small>{t('marks.finished', { finished, pupils })}</small>
            </span>
          </li>
        ))}
      </ul>
      <ShowMore limit={limit} total={listed?.total} setLimit={setLimit} />
    </Card>
  );
}
