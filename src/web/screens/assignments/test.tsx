import { useEffect, useMemo } from 'preact/hooks';
import { ownStatusLine, testRules } from '../../../client/assignments.js';
import { TestModel } from '../../../client/model/test.js';
import { isFinished, type OpenAssignment, type TestQuestion } from '../../../protocol/assignments.js';
import { Button } from '../../parts/form.js';
import { useModel, useRepeated, useTicking } from '../../parts/hooks.js';
import { Bar, Card, Title } from '../../parts/layout.js';
import { AnswerBox, Prompt } from '../../parts/question.js';
import { VerdictTag } from '../../parts/verdict.js';
import { WordRow } from '../../parts/word-row.js';
import { request } from '../../state/connection.js';
import { showError } from '../../state/toasts.js';
import { direction, t } from '../../text.js';
import { Terms } from './terms.js';

const REFRESH_MS = 15_000;

export function Test({ opened, close }: { opened: OpenAssignment; close(): void }) {
  const test = useModel(useMemo(() => new TestModel(request, opened), [opened]));
  const { state } = test;
  if (state.question) return <Question test={test} question={state.question} />;
  return (
    <div class="stage">
      <div>
        <Title>{state.title}</Title>
        <Terms of={state} showsClass />
      </div>
      {state.marked ? (
        <Marked test={state} />
      ) : isFinished(state) ? (
        <HandedIn test={test} />
      ) : (
        <Rules test={test} />
      )}
      <Button class="plain" run={close}>
        {t('work.back')}
      </Button>
    </div>
  );
}

function Rules({ test }: { test: TestModel }) {
  return (
    <Card title={direction(test.state)}>
      {testRules(test.state).map((rule) => (
        <p key={rule.id}>{t(rule)}</p>
      ))}
      <Button class="primary" run={() => test.start()}>
        {t('test.start')}
      </Button>
    </Card>
  );
}

function Question({ test, question }: { test: TestModel; question: TestQuestion }) {
  const { state } = test;
  const handIn = () =>
    confirm(t('test.hand-in-confirm', { count: state.words - question.index })) && test.handIn();
  return (
    <div class="stage">
      <Title class="unseen">{state.title}</Title>
      <section class="card stack">
        <Bar share={question.index / state.words} />
        <Prompt {...state} {...question} />
        <AnswerBox
          {...state}
          keptAs={state.assignment}
          submit={(text) => test.answer(text).catch(showError)}
        />
      </section>
      <div class="actions spread">
        {state.minutes ? <TimeLeft test={test} /> : <span class="soft">{t('test.saved')}</span>}
        <Button class="plain" run={handIn}>
          {t('test.hand-in')}
        </Button>
      </div>
    </div>
  );
}

function TimeLeft({ test }: { test: TestModel }) {
  useTicking();
  const seconds = Math.ceil((test.remainingMs ?? 0) / 1000);
  useEffect(() => {
    if (seconds === 0) test.refresh().catch(showError);
  }, [seconds === 0, test.state]);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  return <b role="timer">{t('test.time-left', { time })}</b>;
}

function HandedIn({ test }: { test: TestModel }) {
  useRepeated(() => test.refresh().catch(showError), REFRESH_MS);
  return (
    <p class="card" role="status">
      {t('test.wait')}
    </p>
  );
}

function Marked({ test }: { test: OpenAssignment }) {
  return (
    <>
      <p class="banner won">{t(ownStatusLine(test))}</p>
      <Card title={t('test.your-answers')}>
        <ul class="rows">
          {test.marked?.map(({ typed, verdict, ...card }) => (
            <WordRow
              key={card.word}
              card={card}
              from={test.from}
              to={test.to}
              remark={typed && t('missed.typed', { typed })}
            >
              <VerdictTag verdict={verdict} />
            </WordRow>
          ))}
        </ul>
      </Card>
    </>
  );
}
