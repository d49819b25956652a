import { counted } from '../../base/text.js';
import { Button } from '../parts/form.js';
import { Card, Places, Title } from '../parts/layout.js';
import { AnswerBox, Verdict } from '../parts/question.js';
import { RoomQuestion } from '../parts/room-question.js';
import { ask } from '../state/connection.js';
import { complain } from '../state/notices.js';
import { leaveRoom, type Room } from '../state/room.js';

export function RoomPlayer({ room, you }: { room: Room; you: NonNullable<Room['you']> }) {
  const { phase, index, choices, word = '', leaders } = room;
  const submit = (text: string) => ask('answerInRoom', { index, text }).catch(complain);
  const mayAnswer = phase === 'question' && you.answer === undefined;
  return (
    <div class="stage">
      {phase === 'lobby' && (
        <>
          <Title class="banner won">You are in!</Title>
          <p class="centred">
            You play as{' '}
            <b>
              <bdi>{you.name}</bdi>
            </b>
            . The host will start soon.
          </p>
        </>
      )}
      {phase === 'ended' && (
        <Title class={you.place === 1 ? 'banner won' : 'banner'}>{`Place ${you.place} of ${you.of}`}</Title>
      )}
      {(phase === 'question' || phase === 'answer') && (
        <section class="card stack">
          <Title class="unseen">{`Room ${room.code}`}</Title>
          <RoomQuestion room={room} />
          {mayAnswer && !choices && <AnswerBox key={index} {...room} submit={submit} />}
          {mayAnswer && choices && (
            <div class="choices" lang={room.to}>
              {choices.map((choice) => (
                <Button key={choice} run={() => submit(choice)}>
                  {choice}
                </Button>
              ))}
            </div>
          )}
          {phase === 'question' && !mayAnswer && (
            <p class="centred" role="status">
              Your answer is in. Waiting for the others…
            </p>
          )}
          <Verdict
            last={
              phase === 'answer'
                ? { word, answers: room.answers, verdict: you.verdict ?? 'skipped', spelling: you.spelling }
                : undefined
            }
          />
        </section>
      )}
      {leaders && (
        <Card
          title={`${counted(you.points, 'point')}${you.gained ? ` (+${you.gained})` : ''}, place ${you.place} of ${you.of}`}
        >
          <Places rows={leaders} me={you.name} />
        </Card>
      )}
      <Button
        class="plain"
        run={() => (phase === 'ended' || confirm('Leave the room for good?')) && leaveRoom()}
      >
        Leave the room
      </Button>
    </div>
  );
}
