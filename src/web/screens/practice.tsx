import { useLayoutEffect, useState } from 'preact/hooks';
import { PracticeModel } from '../../client/model/practice.js';
import { Button, Form } from '../parts/form.js';
import { useModel } from '../parts/hooks.js';
import { Bar, Card, Title } from '../parts/layout.js';
import { Missed } from '../parts/missed.js';
import { AnswerBox, Prompt } from '../parts/question.js';
import { DeckChoice, settingsOf } from '../parts/settings.js';
import { Verdict } from '../parts/verdict.js';
import { request } from '../state/connection.js';
import { showError } from '../state/toasts.js';
import { t } from '../text.js';

const TYPED = 'practice answer';

export function Practice() {
  const [practice, setPractice] = useState(() => {
    const saved = sessionStorage.getItem('practice');
    return saved ? new PracticeModel(request, JSON.parse(saved)) : undefined;
  });
  const close = () => {
    for (const key of ['practice', TYPED]) sessionStorage.removeItem(key);
    setPractice(undefined);
  };
  return practice ? <Round practice={practice} close={close} /> : <Start begin={setPractice} />;
}

function Round({ practice, close }: { practice: PracticeModel; close(): void }) {
  const { state, exercise, summary } = useModel(practice);
  const { queue, index, lastVerdict } = state;
  useLayoutEffect(() => sessionStorage.setItem('practice', JSON.stringify(state)), [state]);
  if (!exercise) {
    return (
      <div class="stage">
        <Title class="banner won">{t('accuracy', { right: summary.right, asked: summary.answered })}</Title>
        <Verdict last={lastVerdict} />
        <div class="actions centred">
          <Button class="primary" run={close}>
            {t('practice.more')}
          </Button>
        </div>
        <Missed missed={summary.missed} />
      </div>
    );
  }
  return (
    <div class="stage">
      <Title class="unseen">{t('tab.practice')}</Title>
      <section class="card stack">
        <Bar share={index / queue.length} />
        <Prompt {...exercise} index={index} words={queue.length} />
        <AnswerBox {...exercise} keptAs={TYPED} submit={(text) => practice.answer(text).catch(showError)} />
        <Verdict last={lastVerdict} />
      </section>
      <Button class="plain" run={() => (index > 0 ? practice.stop() : close())}>
        {t('practice.stop')}
      </Button>
    </div>
  );
}

function Start({ begin }: { begin(practice: PracticeModel): void }) {
  return (
    <div class="stage">
      <Title>{t('tab.practice')}</Title>
      <Card title={t('practice.title')}>
        <Form
          submit={async (field) => {
            const { exercises } = await request('practice', settingsOf(field));
            if (exercises.length === 0) throw new Error(t('practice.nothing-due'));
            begin(PracticeModel.start(request, exercises));
          }}
        >
          <DeckChoice anyDeck={t('practice.any-deck')} />
          <button type="submit" class="primary">
            {t('action.start')}
          </button>
        </Form>
      </Card>
    </div>
  );
}
