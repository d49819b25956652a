import { counted } from '../../base/text.js';
import type { Series } from '../../protocol/games.js';

/** The running score over rematches, with the viewer's side first. */
export function RunningScore({
  series,
  players,
  seat = -1,
}: {
  series?: Series;
  players: string[];
  seat?: number;
}) {
  if (!series) return null;
  const [first, second] = seat === 1 ? [1, 0] : [0, 1];
  return (
    <p class="series">
      <bdi>{first === seat ? 'You' : players[first]}</bdi>{' '}
      <b>
        {series.wins[first]} : {series.wins[second]}
      </b>{' '}
      <bdi>{players[second]}</bdi>
      {series.draws > 0 && `, ${counted(series.draws, 'draw')}`}
    </p>
  );
}
