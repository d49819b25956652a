import type { GameRoomView } from '../../protocol/games.js';
import type { RoomView } from '../../protocol/rooms.js';
import { AppealLast } from '../parts/appeal-button.js';
import { Button } from '../parts/form.js';
import { useModel } from '../parts/hooks.js';
import { useScrollReset, useVisibleArea } from '../parts/in-view.js';
import { Card, Leaderboard, Title } from '../parts/layout.js';
import { AnswerBox } from '../parts/question.js';
import { GamePlayers, QuizQuestion } from '../parts/room.js';
import { useSending } from '../parts/sending.js';
import { useSettling } from '../parts/taps.js';
import { Verdict } from '../parts/verdict.js';
import { model } from '../state/connection.js';
import { linkTo } from '../state/links.js';
import { leaveRoom } from '../state/room.js';
import { showError } from '../state/toasts.js';
import { gameTitle, rich, t } from '../text.js';
import { endReasonText } from './report.js';

/** A tap that was meant for the last word must not answer the next, or leave the room at its end. */
const SETTLING_MS = 400;

export function QuizPlayer({ quiz, you }: { quiz: RoomView; you: NonNullable<RoomView['you']> }) {
  const { room } = useModel(model);
  const { code, phase, index, choices, word, answers, details, leaders, match, reason } = quiz;
  const { name, points, place, of, gained = 0, verdict = 'skipped', spelling } = you;
  const typed = choices ? undefined : you.answer;
  const submit = (text: string) => room.answer(text).catch(showError);
  const choosing = useSending(submit);
  const screen = useSettling<HTMLDivElement>(SETTLING_MS, `${index} ${phase === 'ended'}`);
  useVisibleArea();
  useScrollReset(`${index} ${phase}`);
  const blocked = quiz.paused ? t('question.paused') : room.isAsked ? undefined : t('question.wait');
  return (
    <div ref={screen} class="stage">
      {phase === 'lobby' && (
        <>
          <Title class="banner won">{t('room.joined')}</Title>
          <p class="centred">
            {rich('quiz.waiting', {
              name: (
                <b>
                  <bdi>{name}</bdi>
                </b>
              ),
            })}
          </p>
        </>
      )}
      {phase === 'ended' && (
        <>
          <Title class={place === 1 && reason !== 'interrupted' ? 'banner won' : 'banner'}>
            {reason === 'interrupted' ? t('report.interrupted') : t('report.place', { place, of })}
          </Title>
          <p class="centred">
            {reason && endReasonText(reason)}{' '}
            {match && <a href={linkTo('report', match)}>{t('quiz.report')}</a>}
          </p>
        </>
      )}
      {(phase === 'question' || phase === 'answer') && (
        <section class="card stack">
          <Title class="unseen">{t('room.title', { code })}</Title>
          <QuizQuestion quiz={quiz} />
          {/* The box stays between words, or a phone would close its keyboard. */}
          {!choices && <AnswerBox {...quiz} blocked={blocked} step={`${index} ${phase}`} submit={submit} />}
          {room.isAsked && choices && (
            <div class="choices" lang={quiz.to}>
              {choices.map((choice) => (
                <Button key={choice} run={() => choosing.isSending() || choosing.send(choice)}>
                  <bdi>{choice}</bdi>
                </Button>
              ))}
            </div>
          )}
          {choosing.note && (
            <p class="note" role="status">
              {choosing.note}
            </p>
          )}
          {phase === 'question' && you.answer !== undefined && (
            <p class="centred" role="status">
              {t(you.answer.trim() ? 'quiz.answer-sent' : 'quiz.skipped')}
            </p>
          )}
          <Verdict
            last={phase === 'answer' ? { word, answers, ...details, verdict, spelling, typed } : undefined}
            from={quiz.from}
            to={quiz.to}
          >
            <AppealLast last={{ word, verdict, typed: you.answer }} room={code} />
          </Verdict>
        </section>
      )}
      {leaders && (
        <Card title={t('quiz.standing', { points, gained, place, of })}>
          <Leaderboard rows={leaders} me={name} />
        </Card>
      )}
      <Button
        class="plain"
        run={() => (phase === 'ended' || confirm(t('room.confirm-leave'))) && leaveRoom()}
      >
        {t('room.leave')}
      </Button>
    </div>
  );
}

/** A player's screen between games. */
export function GameRoomPlayer({ room }: { room: GameRoomView }) {
  useScrollReset();
  return (
    <div class="stage">
      <Title class="banner won">{t('room.joined')}</Title>
      <p class="centred">
        {rich('room.next-game', { host: <bdi>{room.host}</bdi> }, { title: gameTitle(room) })}
      </p>
      <div class="actions centred">
        <Button class="plain" run={() => confirm(t('room.confirm-leave')) && leaveRoom()}>
          {t('room.leave')}
        </Button>
      </div>
      <GamePlayers room={room} />
    </div>
  );
}
