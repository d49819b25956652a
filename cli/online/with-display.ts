import { modeNamed } from '../../src/games/modes.js';
import type { BoardDisplay } from './board-display.js';
import type { DisplayOptions, Started } from './display.js';
import { DuelDisplay } from './duel-display.js';
import { type Ending, report } from './ending.js';
import type { Seat } from './seat.js';

/** Shows a match for as long as `follow` runs, and then its report, if `follow` saw the end. */
export async function withDisplay(
  seat: Seat,
  started: Started,
  options: DisplayOptions,
  follow: (display: BoardDisplay | DuelDisplay) => Promise<Ending | undefined>,
): Promise<Ending | undefined> {
  const mode = modeNamed(started.mode);
  const display = mode.board
    ? new (await import('./board-display.js')).BoardDisplay(seat, started, mode, options)
    : new DuelDisplay(seat, started, options);
  let ending: Ending | undefined;
  try {
    ending = await follow(display);
  } finally {
    seat.screen.prompt(undefined);
    await display.close(ending?.event === 'matchEnded' ? ending : undefined);
  }
  if (ending) report(seat, ending, started, mode.board !== undefined);
  return ending;
}
