import type { Series } from '../../protocol/games.js';
import { rich, t } from '../text.js';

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
      {rich(
        'match.series',
        {
          first: <bdi>{first === seat ? t('you') : players[first]}</bdi>,
          score: <b>{`${series.wins[first]} : ${series.wins[second]}`}</b>,
          second: <bdi>{players[second]}</bdi>,
        },
        { draws: series.draws },
      )}
    </p>
  );
}
