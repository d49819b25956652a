import { useState } from 'preact/hooks';
import { statusLine } from '../../../client/assignments.js';
import { homeworkSitting } from '../../../client/model/homework.js';
import type { PracticeModel } from '../../../client/model/practice.js';
import { isFinished } from '../../../protocol/assignments.js';
import { Button } from '../../parts/form.js';
import { useLinked } from '../../parts/hooks.js';
import { Bar, Title } from '../../parts/layout.js';
import { request } from '../../state/connection.js';
import { replaceHash } from '../../state/links.js';
import { tabStorage } from '../../state/storage.js';
import { t } from '../../text.js';
import { Sitting } from '../study/sitting.js';
import { TYPED } from '../study/steps.js';
import { Terms } from './terms.js';
import { Test } from './test.js';

const close = () => replaceHash('#play');

/** A pupil's homework or test, at `#homework=ID`. The server keeps where it stands, so a reload loses nothing. */
export function Homework({ id }: { id: string }) {
  const open = (teach: boolean) => request('openAssignment', { assignment: id, teach });
  const [opened, reload] = useLinked('homework', () => open(false));
  const [practice, setPractice] = useState<PracticeModel>();
  if (!opened) return <Title class="unseen">{t('work.title')}</Title>;
  if (opened.kind === 'test') return <Test opened={opened} close={close} />;
  const { title, words, progress } = opened;
  if (practice) {
    const end = () => {
      tabStorage.removeItem(TYPED);
      setPractice(undefined);
      reload();
    };
    return (
      <Sitting practice={practice} title={title} close={end}>
        <Button class="primary" run={end}>
          {t('action.done')}
        </Button>
      </Sitting>
    );
  }
  const isDone = isFinished(opened);
  return (
    <div class="stage">
      <div>
        <Title>{title}</Title>
        <Terms of={opened} showsClass />
      </div>
      <section class="card stack">
        <h2>{isDone ? t('homework.done') : t('homework.left', { count: words - progress })}</h2>
        <Bar share={progress / words} />
        <p>{isDone ? t(statusLine(opened, words)) : t('homework.rules')}</p>
        {!isDone && (
          <Button class="primary" run={async () => setPractice(homeworkSitting(request, await open(true)))}>
            {progress > 0 ? t('homework.go-on') : t('action.start')}
          </Button>
        )}
      </section>
      <Button class="plain" run={close}>
        {t('work.back')}
      </Button>
    </div>
  );
}
