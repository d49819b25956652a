import type { ComponentChildren } from 'preact';
import type { PracticeModel } from '../../../client/model/practice.js';
import { AppealLast } from '../../parts/appeal-button.js';
import { Button } from '../../parts/form.js';
import { useModel } from '../../parts/hooks.js';
import { Bar, Title } from '../../parts/layout.js';
import { Missed } from '../../parts/missed.js';
import { Verdict } from '../../parts/verdict.js';
import { tabStorage } from '../../state/storage.js';
import { rich, t } from '../../text.js';
import { CurrentStep, RATINGS, TYPED } from './steps.js';

/** A sitting from its first word to its summary. The `children` take the place of the summary's button. */
export function Sitting(props: {
  practice: PracticeModel;
  title: string;
  close(): void;
  children?: ComponentChildren;
}) {
  const practice = useModel(props.practice);
  const { state, exercise, summary, judge } = practice;
  const close = () => {
    tabStorage.removeItem(TYPED);
    props.close();
  };
  const undo = practice.canUndo && (
    <Button class="plain" keepsFocus run={() => practice.undo()}>
      {t('study.undo')}
    </Button>
  );
  if (!exercise) {
    const claimFor = (at: number) => {
      const { place, card } = state.missed[at] ?? {};
      return card?.typed && <ClaimButton practice={practice} place={place as number} typed={card.typed} />;
    };
    const languagesAt = (at: number) => {
      const { from, to } = state.exercises[state.missed[at]?.place as number] ?? {};
      return { from, to };
    };
    return (
      <div class="stage sitting" onClickCapture={dropSecondTap}>
        <Title class="banner won">{t('accuracy', { right: summary.right, asked: summary.answered })}</Title>
        <LastOutcome practice={practice} />
        <div class="actions centred">
          {props.children ?? (
            <Button class="primary" run={close}>
              {t('practice.more')}
            </Button>
          )}
          {undo}
        </div>
        <Missed missed={summary.missed} actionAt={claimFor} languagesAt={languagesAt} />
      </div>
    );
  }
  return (
    <div class="stage sitting" onClickCapture={dropSecondTap}>
      <Title class="unseen">{props.title}</Title>
      <section class="card stack">
        <Bar share={state.index / state.steps.length} />
        <CurrentStep practice={practice} exercise={exercise} />
        <LastOutcome practice={practice} />
      </section>
      <div class="actions spread">
        <Button class="plain" run={() => (summary.answered > 0 ? practice.stop() : close())}>
          {t('practice.stop')}
        </Button>
        {undo}
        {judge.suspend && (
          <Button class="plain" keepsFocus run={() => practice.suspend()}>
            {t('study.suspend')}
          </Button>
        )}
      </div>
    </div>
  );
}

/** The second tap of a double tap would land on the next step's button. A letter may be wanted twice. */
function dropSecondTap(event: MouseEvent): void {
  if (event.detail > 1 && !(event.target as Element).closest('.letters')) event.stopPropagation();
}

function LastOutcome({ practice }: { practice: PracticeModel }) {
  const { claimable, state } = useModel(practice);
  const { last, exercises } = state;
  if (!last) return <Verdict />;
  const { deck, from, to } = exercises[last.place] ?? {};
  if (last.kind === 'typed' || last.kind === 'chosen')
    return (
      <Verdict last={last} from={from} to={to}>
        {claimable && <ClaimButton practice={practice} {...claimable} />}
        {!practice.judge.claim && <AppealLast last={last} deck={deck} />}
      </Verdict>
    );
  const word = <bdi lang={from}>{last.word}</bdi>;
  return (
    <div class="verdict" role="status">
      <p class={last.kind === 'claimed' ? 'right' : undefined}>
        {last.kind === 'graded' &&
          rich('study.graded', { word }, { rating: { id: RATINGS[last.rating - 1] as string } })}
        {last.kind === 'claimed' &&
          rich(last.isAppealed ? 'study.claimed-appealed' : 'study.claimed', { word })}
        {last.kind === 'suspended' && rich('study.suspended', { word })}
      </p>
    </div>
  );
}

function ClaimButton({ practice, ...answer }: { practice: PracticeModel; place: number; typed: string }) {
  const word = practice.state.exercises[answer.place]?.word ?? '';
  if (!practice.judge.claim) return null;
  return (
    <Button class="small" keepsFocus label={t('appeal.about', { word })} run={() => practice.claim(answer)}>
      {t('appeal.raise')}
    </Button>
  );
}
