import { QuizzleError, type ServerEvent } from '../../src/index.js';
import { MAX_ANSWER_LENGTH } from '../../src/protocol/messages.js';
import { unlessRefused } from '../failure.js';
import { dim } from '../style.js';
import {
  adjournedView,
  matchStartView,
  questionView,
  reportView,
  type Standing,
  standingView,
  verdictView,
} from '../views/match.js';
import { about } from './inbox.js';
import { countdownFrom } from './invitations.js';
import { type Seat, show } from './seat.js';

/**
 * Plays a match that was accepted, from its `matchStarted` to its report. Throws if it is called off.
 * After `/quit` it returns at once, and the report comes whenever the others finish.
 */
export async function playMatch(seat: Seat, match: string): Promise<void> {
  const { client, screen } = seat;
  // Someone who interrupts the program has left; the other player need not wait for their return.
  const resignOnExit = () => void client.request('resign', { match }).catch(() => {});
  process.on('exit', resignOnExit);
  try {
    if (!seat.json) screen.status(() => [dim('Drawing the words…')]);
    const first = await startOf(seat, match);
    if (first.event === 'matchStarted') await playDuel(seat, first);
    else show(seat, first, reportView(first, seat.prefix));
  } finally {
    process.off('exit', resignOnExit);
    screen.status(undefined);
    screen.prompt(undefined);
    screen.discardTyping();
  }
}

async function playDuel(seat: Seat, started: ServerEvent<'matchStarted'>): Promise<void> {
  const { me, client, screen, inbox, json, prefix } = seat;
  const { match, words } = started;
  const standings = new Map<string, Standing>(
    (started.later ? [me] : started.players).map((name) => [
      name,
      { name, answered: 0, points: 0, status: 'playing' },
    ]),
  );
  const clock = countdownFrom(started.remainingMs, started.seconds * 1000);
  let question: ServerEvent<'question'> | undefined;
  let hasInput = true;

  screen.discardTyping();
  screen.status(() => ['', clock(), ...Array.from(standings.values(), (each) => standingView(each, words))]);
  show(seat, started, matchStartView(started));

  for (;;) {
    // A script's next line is not for us; a person who waits may still want to quit.
    const waiting = screen.isLive ? dim('Waiting for the other player… ') : undefined;
    const prompt = question ? questionView(question, words) : waiting;
    const next = await inbox.next({ prompt: hasInput ? prompt : undefined, wanted: about(match) });

    if (next.event === 'endOfInput') {
      hasInput = false;
      if (question) await unlessOver(client.request('resign', { match }));
      question = undefined;
    } else if (next.event === 'line' && !json && next.text.trim() === '/quit') {
      await unlessOver(client.request('resign', { match }));
      screen.note('You left the match. Your points so far count.');
      return;
    } else if (next.event === 'line') {
      if (!question) continue;
      const { index } = question;
      question = undefined;
      const text = next.text.slice(0, MAX_ANSWER_LENGTH);
      const verdict = await unlessOver(client.request('answer', { match, index, text }));
      if (!verdict) continue;
      const answered = index + 1;
      standings.set(me, {
        name: me,
        answered,
        points: verdict.points,
        status: answered < words ? 'playing' : 'finished',
      });
      show(seat, { event: 'verdict', ...verdict }, verdictView(verdict));
    } else if (next.event === 'question') {
      question = next;
      show(seat, next);
    } else if (next.event === 'progress') {
      standings.set(next.name, next);
      show(seat, next);
      if (!screen.isLive && !json) screen.note(standingView(next, words));
    } else if (next.event === 'matchEnded' || next.event === 'matchAdjourned') {
      screen.status(undefined);
      const report = next.event === 'matchEnded' ? reportView(next, prefix) : adjournedView(next, prefix);
      show(seat, next, `${question ? '\nTime is up.' : ''}${report}`);
      return;
    } else if (next.event === 'matchCalledOff') {
      throw calledOff(seat, next);
    }
  }
}

/** A connection that was down may have missed all but the end. */
async function startOf(seat: Seat, match: string): Promise<ServerEvent<'matchStarted' | 'matchEnded'>> {
  for (;;) {
    const next = await seat.inbox.next({ wanted: about(match) });
    if (next.event === 'matchStarted' || next.event === 'matchEnded') return next;
    if (next.event === 'matchCalledOff') throw calledOff(seat, next);
  }
}

function calledOff(seat: Seat, event: ServerEvent<'matchCalledOff'>): QuizzleError {
  show(seat, event);
  return new QuizzleError(event.code, `The match is off. ${event.message}`);
}

/** A request can cross with the end of the match, whose report is then on its way. */
function unlessOver<Reply>(request: Promise<Reply>): Promise<Reply | undefined> {
  return unlessRefused('unknown-match', request);
}
