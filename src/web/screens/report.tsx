import { DAY_MS } from '../../base/clock.js';
import { counted } from '../../base/text.js';
import { Button } from '../parts/form.js';
import { Card, Title } from '../parts/layout.js';
import { Missed } from '../parts/missed.js';
import { Picture } from '../parts/picture.js';
import { RunningScore } from '../parts/series.js';
import { me } from '../state/connection.js';
import { rematch } from '../state/invitations.js';
import { closeReport, type Report } from '../state/match.js';
import { openReplay } from '../state/replay.js';
import { gameRoom } from '../state/room.js';
import { Reveals } from './duel.js';

const HEADLINES = { won: 'You won!', lost: 'You lost', draw: 'A draw' };

export function headlineOf(end: Report['end']): string {
  if (end.event === 'matchAdjourned') return 'Your turn is done';
  if (!end.watching) return HEADLINES[end.outcome];
  const winner = end.players[end.winner ?? -1];
  return winner ? `${winner.name} won!` : HEADLINES.draw;
}

export function ReportScreen({ report }: { report: Report }) {
  const { end, scene } = report;
  const names = end.players.map(({ name }) => name);
  const seat = scene ? scene.terms.seat : names.indexOf(me.value?.name ?? '');
  const ended = end.event === 'matchEnded' ? end : undefined;
  const hasPlayed = ended && !ended.watching;
  const winner = end.players[ended?.winner ?? -1];
  return (
    <div class="stage report">
      <Title class={hasPlayed ? `banner ${ended.outcome}` : 'banner'}>
        {ended || seat !== undefined ? headlineOf(end) : 'Their turn is done'}
      </Title>
      {scene && <Picture scene={scene} />}
      <RunningScore series={ended?.series} players={names} seat={seat} />
      <div class="actions centred">
        {hasPlayed && scene && !gameRoom.value && (
          <Button class="primary" run={() => rematch(names.filter((_, each) => each !== seat))}>
            Rematch
          </Button>
        )}
        {hasPlayed && <Button run={() => openReplay(end.match)}>Replay</Button>}
        <Button run={() => closeReport(report)}>{gameRoom.value ? 'Back to the room' : 'Done'}</Button>
      </div>
      <ul class={end.players.length > 3 ? 'totals crowd' : 'totals'}>
        {end.players
          .toSorted((a, b) => Number(b === winner) - Number(a === winner) || b.points - a.points)
          .map(({ name, points, right, wrong, unanswered }) => (
            <li key={name} class="card">
              <bdi>{name === names[seat ?? -1] ? 'You' : name}</bdi>
              <b>
                {points}
                <span class="unseen"> points</span>
              </b>
              {right + wrong + unanswered > 0 && (
                <small>
                  {right} right · {wrong} wrong · {unanswered} unanswered
                </small>
              )}
            </li>
          ))}
      </ul>
      <Outlook {...report} />
      <Missed missed={end.missed} />
      {scene && scene.reveals.length > 0 && (
        <Card title="The words">
          <Reveals reveals={scene.reveals} players={names} />
        </Card>
      )}
    </div>
  );
}

function Outlook({ end, scene }: Report) {
  let text: string;
  if (end.event === 'matchAdjourned')
    text = `${end.friend} has ${counted(Math.round(end.expiresInMs / DAY_MS), 'day')} to play the same words.`;
  else if (end.watching || scene?.hasBoard) return null;
  else if (me.value?.isGuest) text = 'With an account, you keep a score and missed words come back.';
  else text = `Your score is ${end.score}.`;
  return <p class="centred">{text}</p>;
}
