import { useState } from 'preact/hooks';
import { dateIn } from '../../../client/assignments.js';
import { localTime } from '../../../client/local-time.js';
import { resultsCsv } from '../../../client/mark-book.js';
import {
  type AssignmentResults,
  failedFirst,
  isFinished,
  MAX_TITLE_LENGTH,
} from '../../../protocol/assignments.js';
import { downloadCsv } from '../../parts/download.js';
import { Button, Field, Form } from '../../parts/form.js';
import { useLinked, useRepeated } from '../../parts/hooks.js';
import { Dialog, Title } from '../../parts/layout.js';
import { Accuracy, WordRow } from '../../parts/word-row.js';
import { request } from '../../state/connection.js';
import { linkTo, replaceHash } from '../../state/links.js';
import { openRoom } from '../../state/room.js';
import { showToast } from '../../state/toasts.js';
import { t } from '../../text.js';
import { Choice, ExtraTimeFields, TimeLimitField, timeOf } from './fields.js';
import { Grid } from './grid.js';
import { MarkLine, pupilLink } from './pupil-term.js';
import { Terms } from './terms.js';

const REFRESH_MS = 10_000;

type Props = { results: AssignmentResults; changed(): void };

/** One assignment as its teachers see it, at `#assignment=ID`. */
export function Results({ id }: { id: string }) {
  const [results, changed] = useLinked('assignment', () => request('assignmentResults', { assignment: id }));
  const [view, setView] = useState<'pupils' | 'words' | 'grid'>('pupils');
  useRepeated(changed, REFRESH_MS);
  if (!results) return <Title class="unseen">{t('marks.work')}</Title>;
  const View = { pupils: Pupils, words: FailedWords, grid: Grid }[view];
  return (
    <>
      <div>
        <a href={linkTo('class', results.classId)}>
          <bdi>{results.class}</bdi>
        </a>
        <Title>{results.title}</Title>
        <Terms of={results} />
      </div>
      <Actions results={results} changed={changed} />
      <section class="card stack">
        <Choice
          label={t('marks.view')}
          name="view"
          options={[
            ['pupils', t('marks.pupils')],
            ['words', t('marks.words')],
            ['grid', t('marks.grid')],
          ]}
          value={view}
          choose={setView}
        />
        {results.pupils.length > 0 ? (
          <View results={results} changed={changed} />
        ) : (
          <p>{t('marks.no-pupils')}</p>
        )}
      </section>
    </>
  );
}

function Actions({ results, changed }: Props) {
  const { assignment, title, classId, pupils } = results;
  const [dialog, setDialog] = useState<'more' | 'change'>();
  const close = () => setDialog(undefined);
  const release = async () => {
    if (!confirm(t('marks.release-confirm', { count: pupils.filter((each) => !isFinished(each)).length })))
      return;
    await request('releaseTest', { assignment });
    showToast(t('marks.released'));
    changed();
  };
  const remove = async () => {
    if (!confirm(t('marks.delete-confirm', { title }))) return;
    await request('deleteAssignment', { assignment });
    replaceHash(linkTo('class', classId));
  };
  const download = (typed: boolean) =>
    downloadCsv(
      t(typed ? 'marks.file-typed' : 'marks.file', { class: results.class, title }),
      resultsCsv(results, t, typed),
    );
  return (
    <div class="actions">
      {results.released === false && (
        <Button class="primary small" run={release}>
          {t('marks.release')}
        </Button>
      )}
      <Button class="small" run={() => download(false)}>
        {t('marks.csv')}
      </Button>
      <Button class="small" run={() => setDialog('more')}>
        {t('marks.more')}
      </Button>
      {dialog === 'more' && (
        <Dialog title={title} close={close}>
          <Button run={() => location.assign(linkTo('worksheet', assignment))}>{t('worksheet.title')}</Button>
          <Button run={() => download(true)}>{t('marks.csv-typed')}</Button>
          <Button run={() => setDialog('change')}>{t('marks.change')}</Button>
          <Button run={remove}>{t('action.delete')}</Button>
          <Button class="plain" run={close}>
            {t('action.done')}
          </Button>
        </Dialog>
      )}
      {dialog === 'change' && <ChangeDialog results={results} changed={changed} close={close} />}
    </div>
  );
}

function ChangeDialog({ results, changed, close }: Props & { close(): void }) {
  const { assignment, kind, title, due, minutes, pupils } = results;
  const present = pupils.filter(({ moved }) => !moved);
  return (
    <Dialog title={t('marks.change')} close={close}>
      <Form
        submit={async (field) => {
          await request('changeAssignment', {
            assignment,
            title: field('title'),
            // A teacher in another time zone who leaves the date alone must not move its end.
            due: field('due') === due ? undefined : field('due'),
            ...localTime(),
            ...timeOf(field, present),
          });
          changed();
          close();
        }}
      >
        <Field label={t('assign.name')} name="title" defaultValue={title} maxLength={MAX_TITLE_LENGTH} />
        <Field label={t('assign.due')} name="due" type="date" defaultValue={due} />
        {kind === 'test' && <TimeLimitField minutes={minutes} />}
        {kind === 'test' && <ExtraTimeFields pupils={present} />}
        <div class="actions">
          <button type="submit" class="primary">
            {t('marks.save')}
          </button>
          <Button run={close}>{t('action.cancel')}</Button>
        </div>
      </Form>
    </Dialog>
  );
}

function Pupils({ results: { classId, pupils, words } }: Props) {
  return (
    <>
      <p>
        <b>{t('marks.finished', { finished: pupils.filter(isFinished).length, pupils: pupils.length })}</b>
        <small>{t('marks.first-try-help')}</small>
      </p>
      <ul class="rows">
        {pupils.map((each) => (
          <li key={each.name}>
            <span class="grow">
              <a href={pupilLink(classId, each.name)}>
                <bdi>{each.pupil}</bdi>
              </a>
              {each.moved && <small>{t('marks.moved')}</small>}
              {each.extraMinutes && <small>{t('marks.extra', { minutes: each.extraMinutes })}</small>}
            </span>
            <MarkLine mark={each} words={words} />
          </li>
        ))}
      </ul>
    </>
  );
}

function FailedWords({ results }: Props) {
  const { assignment, released, columns } = results;
  const failed = failedFirst(columns);
  if (failed.length === 0) return <p>{t('marks.no-failed')}</p>;
  const use = async (purpose: string) => {
    if (released === false) {
      if (!confirm(t('marks.gives-away'))) return;
      await request('releaseTest', { assignment });
    }
    if (purpose === 'quiz') return openRoom({ failedIn: assignment, ...localTime() });
    const title = t('marks.failed-title', { title: results.title }).slice(0, MAX_TITLE_LENGTH);
    const set = await request('assignFailed', { assignment, title, due: dateIn(7), ...localTime() });
    showToast(t('assign.done', { title, class: set.class }));
    location.assign(linkTo('assignment', set.assignment));
  };
  return (
    <>
      <Form class="actions" submit={(field) => use(field('purpose'))}>
        <button type="submit" class="accent small" name="purpose" value="homework">
          {t('marks.failed-homework')}
        </button>
        <button type="submit" class="accent small" name="purpose" value="quiz">
          {t('marks.failed-quiz')}
        </button>
      </Form>
      <ul class="rows">
        {failed.map((each) => (
          <WordRow key={each.word} card={each} from={results.from} to={results.to}>
            <Accuracy {...each} />
          </WordRow>
        ))}
      </ul>
    </>
  );
}
