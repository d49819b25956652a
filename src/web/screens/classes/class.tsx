import { useLinked, useLoaded } from '../../parts/hooks.js';
import { Title } from '../../parts/layout.js';
import { request } from '../../state/connection.js';
import { linkTo } from '../../state/links.js';
import { newCardsOf } from '../../state/new-cards.js';
import { t } from '../../text.js';
import { ClassWork } from '../assignments/class-work.js';
import { DueWork } from '../assignments/due-work.js';
import { HostRoom } from '../rooms.js';
import { AddPupils } from './add-pupils.js';
import { Classmates } from './classmates.js';
import { Pupils } from './pupils.js';
import { ClassLink, LeaveClass, Settings, Teachers } from './settings.js';

/** One class, at `#class=ID`. Only a teacher is given its `pupils`. */
export function ClassScreen({ id }: { id: string }) {
  const [details, changed] = useLinked('class', () => request('class', { class: id }));
  const [rights] = useLoaded(() => request('registration'));
  if (!details) return null;
  const { pupils, teachers, archived } = details;
  if (!pupils) {
    return (
      <>
        <Title>{details.class}</Title>
        <p class="soft">
          {archived ? t('classes.archived') : t('class.taught-by', { teachers: teachers.join(', ') })}
        </p>
        <div class="columns">
          {!archived && <DueWork />}
          {!archived && <Classmates details={details} />}
        </div>
        {details.mayLeave && <LeaveClass details={details} />}
      </>
    );
  }
  const count = newCardsOf(id).length;
  const section = { details, changed };
  return (
    <>
      <Title>{details.class}</Title>
      {archived && <p class="remarks">{t('class.is-archived')}</p>}
      {count > 0 && (
        <a class="remarks" href={linkTo('cards', id)}>
          {t('cards.waiting', { count })}
        </a>
      )}
      <div class="columns">
        <div class="stack">
          {pupils.length > 0 && <ClassWork classId={id} name={details.class} archived={archived} />}
          {!archived && pupils.length > 0 && (
            <details>
              <summary>{t('class-room.open')}</summary>
              <HostRoom forClass={details} />
            </details>
          )}
          {pupils.length > 0 && <Pupils {...section} pupils={pupils} />}
          {!archived && rights?.mayTeach === false && <p class="soft">{t('not-a-teacher')}</p>}
          {!archived && rights?.mayTeach && (
            <AddPupils classId={id} present={pupils.map(({ pupil }) => pupil)} />
          )}
        </div>
        <div class="stack">
          {!archived && pupils.length > 0 && <Classmates details={details} />}
          {!archived && <ClassLink {...section} />}
          <Teachers {...section} />
          <Settings {...section} />
        </div>
      </div>
    </>
  );
}
