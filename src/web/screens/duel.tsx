import type { MatchModel } from '../../client/model/match.js';
import type { ServerEvent } from '../../protocol/messages.js';
import { AppealLast } from '../parts/appeal-button.js';
import type { Direction } from '../parts/card-details.js';
import { Countdown } from '../parts/countdown.js';
import { useModel } from '../parts/hooks.js';
import { Bar, Points } from '../parts/layout.js';
import { PauseNote } from '../parts/pause.js';
import { AnswerBox, Prompt } from '../parts/question.js';
import { LimitedNote } from '../parts/rating.js';
import { RunningScore } from '../parts/series.js';
import { Verdict, VerdictTag } from '../parts/verdict.js';
import { WordRow } from '../parts/word-row.js';
import { showError } from '../state/toasts.js';
import { t } from '../text.js';

/** The screen of a match that is all questions. */
export function DuelView({ match }: { match: MatchModel }) {
  const { started, mirror, standings, lastVerdict, reveals, question, role } = useModel(match);
  const mine = standings[started.seat ?? -1];
  return (
    <>
      <RunningScore {...started} />
      <ul class="versus">
        {standings
          .toSorted((a, b) => Number(b === mine) - Number(a === mine))
          .map((each) => (
            <li key={each.seat}>
              <Points points={each.points} />
              <span class="grow">
                <bdi>{each === mine ? t('you') : each.name}</bdi>
                <Bar share={each.answered / started.words} />
                <small>
                  {t('duel.progress', { answered: each.answered, words: started.words, status: each.status })}
                </small>
              </span>
            </li>
          ))}
      </ul>
      <section class="card stack duel">
        <Countdown left={() => match.remainingMs} totalMs={started.seconds * 1000} />
        <PauseNote match={match} />
        {!mine ? (
          <Reveals reveals={reveals} players={started.players} from={started.from} to={started.to} />
        ) : question ? (
          <>
            <Prompt {...started} {...question} />
            {role === 'player' && (
              <AnswerBox
                {...started}
                blocked={mirror.isPaused ? t('question.paused') : undefined}
                submit={(text) => match.answer(text).catch(showError)}
              />
            )}
          </>
        ) : (
          <p class="prompt" role="status">
            {t('duel.waiting')}
          </p>
        )}
        {mine && (
          <Verdict last={lastVerdict} from={started.from} to={started.to}>
            {match.role === 'player' && <AppealLast last={lastVerdict} deck={started.deck} />}
          </Verdict>
        )}
      </section>
      {started.limited && mine && <LimitedNote />}
    </>
  );
}

export function Reveals({
  reveals,
  players,
  ...languages
}: Direction & { reveals: ServerEvent<'reveal'>[]; players: string[] }) {
  if (reveals.length === 0) return <p class="prompt">{t('duel.no-reveals')}</p>;
  return (
    <ul class="rows" aria-live="polite">
      {reveals.toReversed().map(({ index, word, answers, verdicts }) => (
        <WordRow key={index} card={{ word, answers }} {...languages}>
          {verdicts.map((verdict, seat) => (
            <VerdictTag key={seat} verdict={verdict}>
              <bdi>{players[seat]}</bdi>
            </VerdictTag>
          ))}
        </WordRow>
      ))}
    </ul>
  );
}
