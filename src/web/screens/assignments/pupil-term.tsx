import { statusLine } from '../../../client/assignments.js';
import type { Mark } from '../../../protocol/assignments.js';
import { useLinked } from '../../parts/hooks.js';
import { Card, Title } from '../../parts/layout.js';
import { WordRow } from '../../parts/word-row.js';
import { request } from '../../state/connection.js';
import { linkTo } from '../../state/links.js';
import { t } from '../../text.js';
import { Terms } from './terms.js';

export function pupilLink(classId: string, name: string): string {
  return linkTo('pupil', `${classId}/${name}`);
}

/** One pupil's work for one class, at `#pupil=CLASS/NAME`. */
export function PupilTerm({ id }: { id: string }) {
  const [classId = '', name = ''] = id.split('/');
  const [term] = useLinked('pupil', () => request('pupilTerm', { class: classId, name }));
  if (!term) return <Title class="unseen">{t('marks.work')}</Title>;
  return (
    <>
      <div>
        <a href={linkTo('class', classId)}>{t('marks.to-class')}</a>
        <Title>{term.pupil}</Title>
      </div>
      <div class="columns">
        <Card title={t('marks.work')}>
          {term.assignments.length === 0 && <p>{t('marks.none')}</p>}
          <ul class="rows">
            {term.assignments.map((each) => (
              <li key={each.assignment}>
                <span class="grow">
                  <a href={linkTo('assignment', each.assignment)}>
                    <bdi>{each.title}</bdi>
                  </a>
                  <Terms of={each} />
                </span>
                <MarkLine mark={each} words={each.words} />
              </li>
            ))}
          </ul>
        </Card>
        {term.weakest.length > 0 && (
          <Card title={t('marks.weakest')}>
            <ul class="rows">
              {term.weakest.map(({ word, answers, from, to, missed }) => (
                <WordRow key={`${from} ${to} ${word}`} card={{ word, answers }} from={from} to={to}>
                  <small>{t('marks.missed', { count: missed })}</small>
                </WordRow>
              ))}
            </ul>
          </Card>
        )}
      </div>
    </>
  );
}

export function MarkLine({ mark, words }: { mark: Mark; words: number }) {
  const { status, right, wrong } = mark;
  return (
    <span class="mark">
      <b class={status === 'late' || status === 'overdue' ? 'error' : undefined}>
        {t(statusLine(mark, words))}
      </b>
      {right + wrong > 0 && <small>{t('marks.first-try', { right, wrong })}</small>}
    </span>
  );
}
