import { DailyModel, shareLine } from '../../client/model/daily.js';
import { withPlaces } from '../../games/results.js';
import type { DailyReport } from '../../protocol/requests/daily.js';
import { AppealLast } from '../parts/appeal-button.js';
import { Button, CopyButton } from '../parts/form.js';
import { useLinked, useModel } from '../parts/hooks.js';
import { useScrollReset, useVisibleArea } from '../parts/in-view.js';
import { Bar, Card, Leaderboard, Title } from '../parts/layout.js';
import { Missed } from '../parts/missed.js';
import { AnswerBox, Prompt } from '../parts/question.js';
import { Verdict } from '../parts/verdict.js';
import { me, request } from '../state/connection.js';
import { closeLink } from '../state/links.js';
import { showError } from '../state/toasts.js';
import { t } from '../text.js';

const SQUARES = /([🟩🟥⬜]+)/u;

const close = () => closeLink('daily');

export function Daily({ deck }: { deck: string }) {
  const [daily] = useLinked('daily', () => DailyModel.open(request, deck));
  return daily ? <Round daily={daily} /> : <Title class="unseen">{t('daily.title')}</Title>;
}

function Round({ daily }: { daily: DailyModel }) {
  const { report } = useModel(daily).state;
  useScrollReset(report === undefined);
  return report ? <Result daily={daily} report={report} /> : <Question daily={daily} />;
}

function Question({ daily }: { daily: DailyModel }) {
  const { state, lastVerdict } = useModel(daily);
  const { question, words, points } = state;
  useVisibleArea();
  return (
    <div class="stage">
      <Title class="unseen">{t('daily.title')}</Title>
      {question && (
        <section class="card stack">
          <Bar share={question.index / words} />
          <Prompt {...state} {...question} />
          <AnswerBox {...state} keptAs={state.match} submit={(text) => daily.answer(text).catch(showError)} />
          <Verdict last={lastVerdict} from={state.from} to={state.to}>
            <AppealLast last={lastVerdict} deck={state.deck} />
          </Verdict>
        </section>
      )}
      <p class="soft centred">{question?.index ? t('points', { points }) : t('daily.rules')}</p>
      <Button class="plain" run={close}>
        {t('daily.later')}
      </Button>
    </div>
  );
}

function Result({ daily, report }: { daily: DailyModel; report: DailyReport }) {
  const { state, lastVerdict, nextWords } = daily;
  const line = t(shareLine(report));
  return (
    <div class="stage">
      <Title class="banner won">{t('points', { points: state.points })}</Title>
      {lastVerdict && <Verdict last={lastVerdict} from={state.from} to={state.to} />}
      <Card title={t('daily.share-title')}>
        <p class="link">
          {line.split(SQUARES).map((part, at) =>
            at % 2 ? (
              <span key={at} class="squares">
                {part}
              </span>
            ) : (
              part
            ),
          )}
        </p>
        <div class="actions">
          <CopyButton text={line} done={t('daily.copied')}>
            {t('daily.copy')}
          </CopyButton>
          <Button class="small" run={close}>
            {t('action.done')}
          </Button>
        </div>
      </Card>
      <Card title={t('daily.table')}>
        <Leaderboard rows={withPlaces(report.players, ({ name }) => name)} me={me.value?.name} />
        <p class="soft">{t(nextWords)}</p>
      </Card>
      <Missed
        missed={report.missed}
        deck={report.deck}
        languagesAt={() => ({ from: state.from, to: state.to })}
      />
    </div>
  );
}
