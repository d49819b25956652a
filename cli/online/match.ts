import { dim } from '../style.js';
import { playBoard } from './board.js';
import type { Started } from './display.js';
import { playDuel } from './duel.js';
import { DuelDisplay } from './duel-display.js';
import { type Ending, isEnding, report } from './ending.js';
import { about } from './inbox.js';
import type { Seat } from './seat.js';
import { withDisplay } from './with-display.js';

/**
 * Plays a match that was accepted, from its `matchStarted` to its report. Throws if it is called off.
 * Returns whether it has ended: after `/quit` the report comes whenever the others finish.
 */
export async function playMatch(seat: Seat, match: string): Promise<boolean> {
  const { client, screen } = seat;
  // Someone who interrupts the program has left; the other player need not wait for their return.
  const resignOnExit = () => void client.request('resign', { match }).catch(() => {});
  process.on('exit', resignOnExit);
  try {
    if (!seat.json) screen.status(() => [dim('Drawing the words…')]);
    const first = await startOf(seat, match);
    if (first.event === 'matchStarted') return (await play(seat, first))?.event === 'matchEnded';
    report(seat, first);
    return true;
  } finally {
    process.off('exit', resignOnExit);
    screen.status(undefined);
    screen.prompt(undefined);
    screen.discardTyping();
  }
}

/** A connection that was down may have missed all but the end. */
async function startOf(seat: Seat, match: string): Promise<Started | Ending> {
  for (;;) {
    const next = await seat.inbox.next({ wanted: about(match) });
    if (next.event === 'matchStarted' || isEnding(next)) return next;
  }
}

async function play(seat: Seat, started: Started): Promise<Ending | undefined> {
  const { match, words } = started;
  const ending = await withDisplay(seat, started, { role: 'player' }, (display) =>
    display instanceof DuelDisplay
      ? playDuel({ seat, match, display }, words)
      : playBoard({ seat, match, display }),
  );
  if (!ending && !seat.json) seat.screen.note('You left the match. Your points so far count.');
  return ending;
}
