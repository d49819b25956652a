import { Countdown } from '../parts/countdown.js';
import { Button } from '../parts/form.js';
import { Bar, Title } from '../parts/layout.js';
import { AnswerBox, Prompt, Verdict } from '../parts/question.js';
import { me } from '../state/connection.js';
import { answer, type Duel, resign } from '../state/duel.js';

const STATUS_NOTES = { playing: '', finished: ', finished', away: ', disconnected', left: ', left' };

export function DuelScreen({ terms, endsAt, standings, question, last }: Duel) {
  const isMe = ({ name }: { name: string }) => name === me.value?.name;
  return (
    <div class="stage">
      <Title class="unseen">Duel</Title>
      <ul class="versus">
        {standings
          .toSorted((a, b) => Number(isMe(b)) - Number(isMe(a)))
          .map((each) => (
            <li key={each.name}>
              <b class="points">
                {each.points}
                <span class="unseen"> points</span>
              </b>
              <span class="grow">
                <bdi>{isMe(each) ? 'You' : each.name}</bdi>
                <Bar share={each.answered / terms.words} />
                <small>
                  {each.answered} of {terms.words}
                  {STATUS_NOTES[each.status]}
                </small>
              </span>
            </li>
          ))}
      </ul>
      <section class="card stack">
        <Countdown endsAt={endsAt} totalMs={terms.seconds * 1000} />
        {question ? (
          <>
            <Prompt {...terms} {...question} />
            <AnswerBox {...terms} submit={(text) => answer(question, text)} />
          </>
        ) : (
          <p class="prompt" role="status">
            Waiting for the other player…
          </p>
        )}
        <Verdict last={last} />
      </section>
      <div class="actions spread">
        <span class="soft">Right +2 · wrong −1 · skip 0</span>
        <Button class="plain" run={() => resign(terms.match)}>
          Leave the match
        </Button>
      </div>
    </div>
  );
}
