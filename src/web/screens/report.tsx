import { DAY_MS } from '../../base/clock.js';
import { counted } from '../../base/text.js';
import { BOT_NAME } from '../../protocol/messages.js';
import { Button } from '../parts/form.js';
import { Title } from '../parts/layout.js';
import { Missed } from '../parts/missed.js';
import { me } from '../state/connection.js';
import { closeReport, type Report } from '../state/duel.js';
import { challenge } from '../state/invitations.js';

const HEADLINES = { won: 'You won!', lost: 'You lost', draw: 'A draw' };

export function ReportScreen({ report }: { report: Report }) {
  const { end, terms } = report;
  const rival = terms?.players.find((name) => name !== me.value?.name);
  const rematch = () => {
    const { deck, level, words, seconds } = terms ?? {};
    return challenge({
      ...(rival === BOT_NAME ? { bot: true } : { name: rival }),
      deck,
      level,
      words,
      seconds,
    });
  };
  const isOver = end.event === 'matchEnded';
  return (
    <div class="stage">
      <Title class={isOver ? `banner ${end.outcome}` : 'banner'}>
        {isOver ? HEADLINES[end.outcome] : 'Your turn is done'}
      </Title>
      <ul class="totals">
        {end.players
          .toSorted((a, b) => b.points - a.points)
          .map(({ name, points, right, wrong, unanswered }) => (
            <li key={name} class="card">
              <bdi>{name === me.value?.name ? 'You' : name}</bdi>
              <b>
                {points}
                <span class="unseen"> points</span>
              </b>
              <small>
                {right} right · {wrong} wrong · {unanswered} unanswered
              </small>
            </li>
          ))}
      </ul>
      <p class="centred">
        {!isOver
          ? `${end.friend} has ${counted(Math.round(end.expiresInMs / DAY_MS), 'day')} to play the same words.`
          : me.value?.isGuest
            ? 'With an account, you keep a score and missed words come back.'
            : `Your score is ${end.score}.`}
      </p>
      <div class="actions centred">
        {isOver && rival && (
          <Button class="primary" run={rematch}>
            Rematch
          </Button>
        )}
        <Button run={() => closeReport(report)}>Done</Button>
      </div>
      <Missed missed={end.missed} />
    </div>
  );
}
