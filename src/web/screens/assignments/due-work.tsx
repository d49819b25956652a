import { ownStatusLine } from '../../../client/assignments.js';
import { isFinished, type OwnAssignment } from '../../../protocol/assignments.js';
import { Button } from '../../parts/form.js';
import { useLoaded, useRepeated } from '../../parts/hooks.js';
import { Card } from '../../parts/layout.js';
import { request } from '../../state/connection.js';
import { linkTo } from '../../state/links.js';
import { t } from '../../text.js';
import { Terms } from './terms.js';

const REFRESH_MS = 30_000;

/** A pupil's homework and tests. Anyone who has none sees nothing. */
export function DueWork() {
  const [{ assignments } = { assignments: [] }, reload] = useLoaded(() => request('homework'));
  useRepeated(reload, REFRESH_MS);
  if (assignments.length === 0) return null;
  const finished = assignments.filter(isFinished);
  // The latest finished one stays in view, so that a test's marks are noticed when they come.
  const shown = assignments.slice(0, assignments.length - Math.max(0, finished.length - 1));
  return (
    <Card title={t('work.title')}>
      <Rows assignments={shown} />
      {finished.length > 1 && (
        <details>
          <summary>{t('work.finished', { count: finished.length - 1 })}</summary>
          <Rows assignments={finished.slice(1)} />
        </details>
      )}
    </Card>
  );
}

function Rows({ assignments }: { assignments: OwnAssignment[] }) {
  return (
    <ul class="rows">
      {assignments.map((each) => {
        const { assignment, title, status, progress, released } = each;
        const isOver = isFinished(each);
        const action = isOver ? 'marks' : status === 'started' || progress > 0 ? 'continue' : 'start';
        return (
          <li key={assignment}>
            <span class="grow">
              <b>
                <bdi>{title}</bdi>
              </b>
              <Terms of={each} showsClass />
              <small class={status === 'overdue' ? 'error' : undefined}>{t(ownStatusLine(each))}</small>
            </span>
            {(!isOver || released) && (
              <Button
                class={isOver ? 'small' : 'primary small'}
                label={t('work.open-name', { action, title })}
                run={() => location.assign(linkTo('homework', assignment))}
              >
                {t('work.open', { action })}
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
