import { QuizzleError, type ServerEvent } from '../../src/index.js';
import { adjournedView, reportView } from '../views/match.js';
import type { Started } from './display.js';
import { type Seat, show } from './seat.js';

export type Ending = ServerEvent<'matchEnded' | 'matchAdjourned' | 'matchCalledOff'>;

export function isEnding(event: { event: string }): event is Ending {
  return ['matchEnded', 'matchAdjourned', 'matchCalledOff'].includes(event.event);
}

/** Throws if the match was called off. */
export function report(seat: Seat, ending: Ending, started?: Started, hasBoard = false): void {
  if (ending.event === 'matchCalledOff') {
    show(seat, ending);
    throw new QuizzleError(ending.code, `The match is off. ${ending.message}`);
  }
  const terms = { hasWords: !started?.classic, hasScore: !hasBoard };
  const { prefix } = seat;
  show(
    seat,
    ending,
    ending.event === 'matchEnded' ? reportView(ending, prefix, terms) : adjournedView(ending, prefix),
  );
}
